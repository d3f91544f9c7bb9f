import preact from "@preact/preset-vite";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import vue from "@vitejs/plugin-vue";
import aponta from "aponta/vite";

export default { plugins: [vue(), svelte(), preact(), aponta()] };
