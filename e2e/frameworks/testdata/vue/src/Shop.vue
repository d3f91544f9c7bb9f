<script setup>
import { onMounted, ref } from "vue";
import Card from "./Card.vue";

const ready = ref(false);
onMounted(() => (ready.value = true));
</script>

<template>
  <main>
    <p>{{ ready ? "Running" : "Loading" }}</p>
    <Card v-for="plan in ['starter', 'pro', 'team']" :key="plan" :plan="plan" />
  </main>
</template>
