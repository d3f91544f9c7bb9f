<script setup>
import Note from "./Note.vue";
</script>

<template>
  <main><Note /></main>
</template>
