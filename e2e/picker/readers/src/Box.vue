<script setup>
import { ref } from "vue";
import Hint from "./Hint.vue";

defineProps(["title"]);
const open = ref(true);
const password = ref("hunter");
</script>

<template>
  <section style="padding: 8px" :data-open="open && !!password">
    <b>{{ title }}</b>
    <slot />
    <Hint />
  </section>
</template>
