<script setup>
import Button from "./Button.vue";

defineProps(["plan"]);
</script>

<template>
  <article>
    <h2>Edition 0</h2>
    <Button label="Compare" /> <Button :label="`Choose ${plan}`" />
  </article>
</template>
