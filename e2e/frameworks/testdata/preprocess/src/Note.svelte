<template lang="pug">
  em Written in Pug
  em Also in Pug
</template>
