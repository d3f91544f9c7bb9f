import { render } from "preact";
import { mount } from "svelte";
import { createApp } from "vue";
import { List } from "./List.jsx";
import SvelteList from "./List.svelte";
import VueList from "./List.vue";

createApp(VueList).mount("#vue");
mount(SvelteList, { target: document.getElementById("svelte") });
render(<List />, document.getElementById("preact"));
