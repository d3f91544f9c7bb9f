<template>
  <small v-if="$attrs.shown">Hint</small>
</template>
