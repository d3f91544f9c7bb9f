// The app that bench/dev-server.mjs serves, and its config for each bundler and plugin.
const SECTIONS = 20;
export const COMPONENTS = 1000;

const range = (length) => Array.from({ length }, (_, index) => index);

export const item = (index, edition = 0) => `import { useState } from "react";
import { Badge } from "./Badge";

interface Props {
  title: string;
  tags?: string[];
  onOpen?: (id: number) => void;
}

export function Item${index}({ title, tags = ["new", "sale"], onOpen }: Props) {
  const [open, setOpen] = useState(false);
  function toggle() {
    setOpen(!open);
    onOpen?.(${index});
  }
  return (
    <article className="item" aria-busy={open}>
      <h3 className="item-title">{title} ${index}, edition ${edition}.</h3>
      <Badge tone={open ? "strong" : "plain"} />
      <button type="button" className="item-toggle" onClick={toggle}>
        {open ? "Less" : "More"}
      </button>
      {open && (
        <div className="item-details">
          <p>
            Ships in <strong>${index % 9} days</strong>.
          </p>
          <ul>
            {tags.map((tag) => (
              <li key={tag}>{tag}</li>
            ))}
          </ul>
        </div>
      )}
    </article>
  );
}
`;

const parent = (
  name,
  children,
  props = "",
) => `${children.map((child) => `import { ${child} } from "./${child}";`).join("\n")}

export function ${name}() {
  return (
    <section>
${children.map((child) => `      <${child} ${props}/>`).join("\n")}
    </section>
  );
}
`;

const itemsOf = (section) =>
  range(COMPONENTS)
    .filter((index) => index % SECTIONS === section)
    .map((index) => `Item${index}`);

const components = {
  ...Object.fromEntries(range(COMPONENTS).map((index) => [`src/Item${index}.tsx`, item(index)])),
  ...Object.fromEntries(
    range(SECTIONS).map((n) => [`src/Section${n}.tsx`, parent(`Section${n}`, itemsOf(n), 'title="Item" ')]),
  ),
  "src/Catalogue.tsx": parent(
    "Catalogue",
    range(SECTIONS).map((n) => `Section${n}`),
  ),
  "src/Badge.tsx": "export const Badge = ({ tone }: { tone: string }) => <span className={tone}>In stock</span>;\n",
  "src/App.tsx": `"use client";
    import { useEffect } from "react";
    import { Catalogue } from "./Catalogue";
    export default function App() {
      useEffect(() => void (document.title = "Running"), []);
      return <Catalogue />;
    }`,
};

const imports = (entry) => ({
  none: "",
  aponta: entry,
  inspector: 'import { codeInspectorPlugin } from "code-inspector-plugin";',
});

function viteFiles(plugin) {
  const call = { none: "", aponta: "aponta(),", inspector: 'codeInspectorPlugin({ bundler: "vite" }),' }[plugin];
  return {
    ...components,
    "index.html":
      '<!doctype html><html><head></head><body><div id="root"></div><script type="module" src="/src/main.tsx"></script></body></html>',
    "src/main.tsx": `import { createRoot } from "react-dom/client";
      import App from "./App";
      createRoot(document.getElementById("root")!).render(<App />);`,
    "vite.config.js": `import react from "@vitejs/plugin-react";
      ${imports('import aponta from "aponta/vite";')[plugin]}
      export default { plugins: [${call} react()] };`,
  };
}

const nextFiles = (inspectorConfig) => (plugin) => ({
  ...components,
  "src/app/layout.tsx": "export default ({ children }: any) => <html><body>{children}</body></html>;",
  "src/app/page.tsx": 'import App from "../App";\nexport default () => <App />;',
  "next.config.mjs": `${imports('import { withAponta } from "aponta/next";')[plugin]}
    export default ${{ none: "{}", aponta: "withAponta({})", inspector: inspectorConfig }[plugin]};`,
});

export const bundlers = {
  Vite: { modules: "examples/vite-react", command: ["vite"], files: viteFiles },
  "Next, Turbopack": {
    modules: "e2e/frameworks/next",
    command: ["next", "dev"],
    files: nextFiles('{ turbopack: { rules: codeInspectorPlugin({ bundler: "turbopack" }) } }'),
  },
  "Next, webpack": {
    modules: "e2e/frameworks/next",
    command: ["next", "dev", "--webpack"],
    files: nextFiles(
      '{ webpack: (config) => (config.plugins.push(codeInspectorPlugin({ bundler: "webpack" })), config) }',
    ),
  },
};
