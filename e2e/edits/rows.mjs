// A small app in each framework, with texts to retype.
import { mounted, viteConfig } from "../frameworks/rows.mjs";

const hard = `It's <b> & "{x}"`;

/** Each edit is the page's words, the file that has them, what is typed, and what the page then shows. */
export const rows = {
  Vue: {
    modules: "vite",
    files: {
      ...viteConfig('framework from "@vitejs/plugin-vue"'),
      ...mounted('import { createApp } from "vue"; import App from "./App.vue"; createApp(App).mount("#root");'),
      "src/App.vue": `<script setup>import Tag from "./Tag.vue"; const n = 3;</script>
        <template><p><i>{{ n }} items left</i></p><Tag label="First" /><Tag :label="n ? 'Second' : 'None'" /></template>`,
      "src/Tag.vue": '<script setup>defineProps(["label"]);</script><template><p><b>{{ label }}</b></p></template>',
    },
    edits: [
      ["3 items left", "src/App.vue", "{n} to go", "3 to go"],
      ["Second", "src/App.vue", hard],
    ],
  },
  Svelte: {
    modules: "vite",
    files: {
      ...viteConfig('{ svelte as framework } from "@sveltejs/vite-plugin-svelte"'),
      ...mounted('import { mount } from "svelte"; import App from "./App.svelte"; mount(App, { target: root });'),
      "src/App.svelte": `<script>import Tag from "./Tag.svelte"; export const rows = [{ id: 1, name: "First" }, { id: 2, name: "Second" }];</script>
        {#each rows as row (row.id)}<Tag>{row.name}</Tag>{/each}<Tag>Plain words</Tag>`,
      "src/Tag.svelte": "<script>const { children } = $props();</script><p><b>{@render children()}</b></p>",
    },
    edits: [
      ["Second", "src/App.svelte", "2nd"],
      ["Plain words", "src/App.svelte", hard],
    ],
  },
  Astro: {
    modules: "astro",
    copy: true,
    command: ["astro", "dev"],
    files: {
      "astro.config.mjs": 'import aponta from "aponta/vite"; export default { vite: { plugins: [aponta()] } };',
      "src/pages/index.astro": `---\nimport Tag from "../Tag.astro";\n---\n<html><head></head><body><Tag label="First" /><Tag label="Second" /></body></html>`,
      "src/Tag.astro": "---\nconst { label } = Astro.props;\n---\n<p><b>{label}</b></p>",
    },
    edits: [["Second", "src/pages/index.astro", hard]],
  },
  HTML: {
    modules: "vite",
    files: {
      "vite.config.js": 'import aponta from "aponta/vite"; export default { plugins: [aponta()] };',
      "index.html": "<!doctype html>\n<title>App</title>\n<body><p><b>Fish &amp; chips</b></p></body>\n",
    },
    edits: [["Fish & chips", "index.html", hard]],
  },
  "Next's server components": {
    modules: "next",
    copy: true,
    command: ["next", "dev"],
    files: {
      "next.config.mjs": 'import { withAponta } from "aponta/next"; export default withAponta({});',
      "app/layout.jsx": "export default function Layout({ children }) { return <html><body>{children}</body></html>; }",
      "app/page.jsx": `import { Tag } from "./Tag";\nexport default async function Page() { return <main><Tag label="First" /><Tag label="Second" /></main>; }`,
      "app/Tag.jsx": "export function Tag({ label }) { return <p><b>{label}</b></p>; }",
    },
    edits: [["Second", "app/page.jsx", hard]],
  },
  "react-i18next": {
    modules: "..",
    files: {
      ...viteConfig('framework from "@vitejs/plugin-react"'),
      ...mounted(`import i18n from "i18next"; import { initReactI18next } from "react-i18next"; import { createRoot } from "react-dom/client";
        import en from "./locales/en.json"; import pt from "./locales/pt.json"; import { App } from "./App.jsx";
        await i18n.use(initReactI18next).init({ lng: "pt", resources: { en: { translation: en }, pt: { translation: pt } } });
        document.documentElement.lang = "pt"; createRoot(root).render(<App />);`),
      "src/App.jsx": `import { useTranslation } from "react-i18next";
        export function App() { const { t } = useTranslation(); return <p><b>{t("cart.item", { count: 3 })}</b></p>; }`,
      "src/locales/en.json": '{ "cart": { "item_one": "{{count}} item", "item_other": "{{count}} itens" } }',
      "src/locales/pt.json": '{ "cart": { "item_one": "{{count}} item", "item_other": "{{count}} itens" } }',
    },
    edits: [["3 itens", "src/locales/pt.json", 'Há {{count}} "coisas" | a@b', 'Há 3 "coisas" | a@b']],
  },
};
