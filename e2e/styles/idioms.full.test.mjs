// Styles written in each idiom, with the real Tailwind 3 and 4, tailwind-merge, Sass, Vue and Svelte.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { createApp, editFile, startVite } from "../harness/app.mjs";
import { launchBrowser, openPage } from "../harness/browser.mjs";
import { inspect } from "../harness/panel-stage.mjs";
import { leave } from "../harness/picker.mjs";
import { createSandbox } from "../harness/sandbox.mjs";
import { comesTo, fieldOf, openStyle, outlookOf, writes } from "./tab.mjs";

const box = createSandbox({ after });
const browser = await launchBrowser(box);

const htmlWith = (script, head = "") =>
  `<!doctype html><html lang="en"><title>App</title>${head}<div id="root"></div><script type="module" src="/${script}"></script></html>`;

async function serve(t, name, files, prepare) {
  const root = createApp(box, { example: false, name, modules: "e2e/frameworks/styles", files });
  prepare?.(root);
  const { url, child } = await startVite(box, root);
  t.after(() => child.stop());
  const page = await openPage(browser, url);
  const stage = { box, root, page };
  const open = (text) => openStyle(page, page.getByText(text, { exact: true }));
  async function change(text, typed, file, from, to) {
    await fieldOf(await open(text)).fill(typed);
    await writes(stage, file, from, to);
  }
  return { ...stage, stage, open, change };
}

const TAILWIND_APP = {
  "index.html": htmlWith("main.jsx"),
  "main.jsx": `import { createRoot } from "react-dom/client";
import "./app.css";
import { App } from "./App.jsx";
createRoot(document.getElementById("root")).render(<App />);`,
  "cn.js": `import { clsx } from "clsx";
import { twMerge } from "tailwind-merge";
export const cn = (...inputs) => twMerge(clsx(inputs));`,
  "Button.jsx": `import { cva } from "class-variance-authority";
import { cn } from "./cn.js";
const variants = cva("block rounded-md", { variants: { size: { big: "px-4 md:px-8", small: "px-2" } }, defaultVariants: { size: "big" } });
export function Button({ className, size, ...props }) {
  return <button className={cn(variants({ size }), className)} {...props} />;
}
export function Chip({ className = "", children }) {
  return <i className={\`block p-4 \${className}\`}>{children}</i>;
}`,
  "App.jsx": `import { Button, Chip } from "./Button.jsx";
import { cn } from "./cn.js";
export function App({ on = true }) {
  return (
    <main className="w-96">
      <p className="px-4 py-2 hover:px-1">Plain</p>
      <p className="p-1 md:p-2 2xl:p-3">Wide</p>
      <p className={cn("block", on ? "p-2 font-bold" : "p-2 italic")}>Branch</p>
      <p>Bare</p>
      <Button>Save</Button>
      <Button>Cancel</Button>
      <Chip>Chip</Chip>
    </main>
  );
}`,
};

const configWith = (imports, plugins, rest = "") =>
  `${imports}\nimport aponta from "aponta/vite";\nexport default { plugins: [aponta(), ${plugins}], ${rest} };`;
const REACT = 'import react from "@vitejs/plugin-react";';

async function writesUtilities({ change, open, stage, page }) {
  await change("Plain", "padding: 24px", "App.jsx", "px-4 py-2", "p-6");
  await change("Wide", "padding: 13px", "App.jsx", "md:p-2", "md:p-[13px]");
  await change("Branch", "p-5", "App.jsx", '"p-2 font-bold"', '"p-5 font-bold"');
  await change("Bare", "color: #dc2626", "App.jsx", "<p>Bare", '<p className="text-danger">Bare');
  await change("Bare", "margin: 8px 16px", "App.jsx", '"text-danger"', '"mx-4 my-2 text-danger"');
  await change("Save", "padding-inline: 24px", "App.jsx", "<Button>Save", '<Button className="md:px-6">Save');

  let panel = await open("Cancel");
  await fieldOf(panel).fill("border-radius: 0");
  assert.match(await outlookOf(panel), /^rounded-none App.jsx:\d+ · 1 element/);
  await panel.getByRole("button", { name: "Every use" }).click();
  await panel.getByText("Button.jsx:3 · 2 elements").waitFor();
  await inspect(page, "style-tailwind");
  await writes(stage, "Button.jsx", "rounded-md", "rounded-none");

  panel = await open("Chip");
  await fieldOf(panel).fill("padding: 8px");
  assert.match(await outlookOf(panel), /^p-2 would lose to p-4/);
  await fieldOf(panel).fill("bg-dan");
  await panel.getByRole("option", { name: "bg-danger" }).click();
  await comesTo(page.locator("main i"), "background-color", "rgb(220, 38, 38)");
  await panel.getByRole("spinbutton", { name: "Padding X" }).press("ArrowUp");
  assert.equal(await fieldOf(panel).inputValue(), "px-5");
  await leave(page);
}

test("Tailwind 4", async (t) => {
  const app = await serve(t, "four", {
    ...TAILWIND_APP,
    "vite.config.js": configWith(`${REACT}\nimport tailwind from "@tailwindcss/vite";`, "react(), tailwind()"),
    "app.css": '@import "tailwindcss";\n@theme { --color-danger: #dc2626; }\n',
  });
  await writesUtilities(app);
  await app.change("Plain", "padding: 52px", "App.jsx", "p-6", "p-13");
  editFile(app.root, "app.css", "@theme {", "@theme { --spacing-gutter: 17px;");
  await app.change("Plain", "padding: 17px", "App.jsx", "p-13", "p-gutter");
});

test("Tailwind 3", async (t) => {
  const useTailwind3 = (root) => {
    fs.rmSync(path.join(root, "node_modules/tailwindcss"));
    fs.renameSync(path.join(root, "node_modules/tailwindcss3"), path.join(root, "node_modules/tailwindcss"));
  };
  const files = {
    ...TAILWIND_APP,
    "vite.config.js": configWith(
      `${REACT}\nimport tailwind from "tailwindcss";`,
      "react()",
      "css: { postcss: { plugins: [tailwind()] } }",
    ),
    "app.css": "@tailwind base;\n@tailwind utilities;\n",
    "tailwind.config.js":
      'export default { content: ["./*.jsx"], theme: { extend: { colors: { danger: "#dc2626" } } } };',
  };
  await writesUtilities(await serve(t, "three", files, useTailwind3));
});

test("SCSS, CSS modules, and the styles of Vue, Svelte and HTML", async (t) => {
  const { change } = await serve(t, "sheets", {
    "vite.config.js": configWith(
      `${REACT}\nimport vue from "@vitejs/plugin-vue";\nimport { svelte } from "@sveltejs/vite-plugin-svelte";`,
      "react(), vue(), svelte()",
    ),
    "index.html": htmlWith(
      "main.jsx",
      '<style>.page { margin: 4px }</style><p class="page">Page</p><div id="v"></div><div id="s"></div>',
    ),
    "main.jsx": `import { createRoot } from "react-dom/client";
import { mount } from "svelte";
import { createApp } from "vue";
import { App } from "./App.jsx";
import Note from "./Note.svelte";
import Hint from "./Hint.vue";
createRoot(document.getElementById("root")).render(<App />);
createApp(Hint).mount("#v");
mount(Note, { target: document.getElementById("s") });`,
    "App.jsx": `import "./app.scss";
import styles from "./App.module.css";
export const App = () => <><p className="box-title">Sass</p><p className={styles.lead}>Module</p><p style={{ padding: 4 }}>Inline</p></>;`,
    "app.scss": "$gap: 12px;\n.box {\n  margin: $gap;\n  &-title {\n    padding: 2px;\n  }\n}\n",
    "App.module.css": ".lead {\n  color: teal;\n}\n",
    "Hint.vue":
      '<template><p class="hint" :style="{ opacity: \'0.9\' }">Vue</p></template>\n<style scoped>\n.hint { padding: 1px; }\n</style>\n',
    "Note.svelte": "<p>Svelte</p>\n<style>\n  p { padding: 1px; }\n</style>\n",
  });
  await change("Sass", "padding: 12px", "app.scss", "padding: 2px", "padding: $gap");
  await change("Module", "font-weight: 700", "App.module.css", "teal;\n", "teal;\n  font-weight: 700;\n");
  await change("Inline", "padding: 9px", "App.jsx", "padding: 4", "padding: 9");
  await change("Vue", "padding: 5px", "Hint.vue", "1px", "5px");
  await change("Vue", "opacity: 0.5", "Hint.vue", "0.9", "0.5");
  await change("Svelte", "padding: 5px", "Note.svelte", "1px", "5px");
  await change("Page", "margin: 6px", "index.html", "4px", "6px");
});
