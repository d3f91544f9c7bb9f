<script setup>
defineProps(["label"]);
</script>

<template>
  <button type="button">{{ label }}</button>
</template>

<style scoped>
button {
  color: rgb(200, 0, 0);
}
</style>
