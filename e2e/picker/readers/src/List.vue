<script setup>
import Box from "./Box.vue";
</script>

<template>
  <Box v-for="id in [1, 2, 3]" :key="id" :title="`Box ${id}`">
    <em v-if="id">Lent {{ id }}</em>
  </Box>
</template>
