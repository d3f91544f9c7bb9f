<template lang="pug">
article(style="padding: 8px")
  p Running
  p Written in Pug
</template>
