// The CSS rules that a selection names, and whether it calls the page dark.
import assert from "node:assert/strict";
import { test } from "node:test";
import { leave, pick } from "../harness/picker.mjs";
import { read, sharedApp, show } from "./app.mjs";

const app = sharedApp();
const at = (text) => app.at("cascade.html", text);
const told = (rules) => rules.map(({ selector, properties, overridden }) => [selector, properties, overridden]);

test("the declarations in force are those that the browser applies, and the page is left as it was", async (t) => {
  const page = await app.open(t, "/cascade.html");
  const element = page.locator("#contested");
  const snapshot = () =>
    element.evaluate((node) => [
      node.getAttributeNames(),
      node.style.cssText,
      [...document.styleSheets, ...document.adoptedStyleSheets].map((sheet) =>
        [...sheet.cssRules].map((rule) => rule.cssText),
      ),
    ]);
  const before = await snapshot();
  const own = (await read(page, element)).rules.filter(({ role }) => !role);
  const inForce = own.flatMap(({ properties = [] }) => properties);
  const overridden = own.flatMap(({ overridden = [] }) => overridden);

  const names = inForce.map((declaration) => declaration.split(":")[0]);
  const computed = await element.evaluate((node, all) => all.map((name) => getComputedStyle(node)[name]), names);
  assert.deepEqual(computed, Array(11).fill("1px"));
  assert.deepEqual(
    inForce.filter((declaration) => !declaration.includes(": 1px")),
    [],
  );
  assert.deepEqual(
    overridden.map((declaration) => /\d+px/.exec(declaration)[0]),
    Array(11).fill("2px"),
  );
  assert.ok(inForce.includes("bottom: 1px !important"));
  assert.deepEqual(told(own.filter(({ selector }) => !selector)), [["", ["top: 1px"], ["bottom: 2px"]]]);
  assert.deepEqual(own.find(({ condition }) => condition).condition, "@container (min-width: 100px)");
  await page.locator("[data-aponta-state]").first().waitFor({ state: "detached" });
  assert.deepEqual(await snapshot(), before);
});

test("the hover and focus of the pick show, after the rule that they override and before those that wait", async (t) => {
  const page = await app.open(t, "/cascade.html");
  await page.locator("#field").focus();
  const { styles, rules } = await read(page, page.locator("#field"));
  assert.deepEqual([styles.outline, styles["background-color"]], ["rgb(255, 0, 0) solid 4px", "rgb(255, 255, 0)"]);
  assert.deepEqual(told(rules), [
    ["#field", undefined, ["background: white"]],
    ["#field:hover", ["background: yellow"], undefined],
    ["#field:focus", ["outline: red solid 4px"], undefined],
    ["#field:active", ["background: black"], undefined],
  ]);
  assert.deepEqual(
    rules.map(({ inactive }) => !!inactive),
    [false, false, false, true],
  );
});

test("a variable is followed to its definitions, and a control inherits no font", async (t) => {
  const page = await app.open(t, "/cascade.html");
  const { rules } = await read(page, page.locator("#themed"));
  assert.deepEqual(
    rules.map(({ selector, properties, role, ancestor }) => [selector, properties, role, show(ancestor)]),
    [
      ["#themed", ["background: var(--accent)"], undefined, undefined],
      ["#themed::after", ['content: "!"'], undefined, undefined],
      [".card", ["--accent: var(--blue)"], "variable", at("<section")],
      [":root", ["--blue: rgb(0, 0, 200)"], "variable", undefined],
    ],
  );
});

test("an inherited font or colour is traced to the ancestor that sets it", async (t) => {
  const page = await app.open(t, "/cascade.html");
  const { rules } = await read(page, page.locator("#label"));
  assert.deepEqual(told(rules), [
    [".link", ["font-size: 20px"], ["color: green"]],
    [".link:hover", ["color: purple"], undefined],
    [":root", ["font: 15px / 1.5 serif"], undefined],
  ]);
  assert.deepEqual(
    rules.map(({ role, ancestor }) => `${role} ${show(ancestor)}`),
    [at('<p class="link"'), at('<p class="link"'), at("<html")].map((place) => `inherited ${place}`),
  );
});

test("no declaration in force is lost among many rules", async (t) => {
  const page = await app.open(t, "/cascade.html");
  const sides = ["top", "right", "bottom", "left"];
  const families = ["margin", "padding", "scroll-margin", "scroll-padding"];
  const names = [
    ...sides,
    ...families.flatMap((family) => sides.map((side) => `${family}-${side}`)),
    ..."row-gap column-gap min-width min-height text-indent word-spacing".split(" "),
  ];
  const rule = (selector, name, size) => `${selector} { ${name}: ${size}px }`;
  const winning = names.map((name) => rule("#crowded", name, 1));
  const losing = names.map((name) => rule(".crowded", name, 2));
  await page.addStyleTag({ content: [...winning, ...losing, ...winning.slice(0, 1)].join("") });
  const { rules } = await read(page, page.locator("#crowded"));
  assert.ok(rules.length <= 20, "the daemon keeps twenty");
  assert.deepEqual(
    rules.flatMap(({ role, properties = [] }) => (role ? [] : properties)).sort(),
    names.map((name) => `${name}: 1px`).sort(),
  );
  assert.ok(rules.some(({ role }) => role === "inherited"));
});

const cover = "position: fixed; inset: 0; width: 100%; height: 100%; z-index: -1";
const schemes = [
  ["a dark body", "dark", "light", "body { background: #111; color: #eee }"],
  ["color-scheme alone", "dark", "light", ":root { color-scheme: dark }"],
  ["a dark wrapper", "dark", "light", "body { background: #fff } .far { height: 90vh; background: oklch(0.2 0 0) }"],
  ["a gradient", "dark", "light", "body { background: #fff linear-gradient(#013, #314) }"],
  ["light words over a canvas", "dark", "light", `canvas { ${cover}; color: #eee; filter: invert(1) }`],
  ["an inverted page", "dark", "light", ":root { background: #fff; filter: invert(1) }"],
  ["a page that follows the system", "dark", "dark", ":root { color-scheme: light dark }"],
  ["a light page under a dark system", "light", "dark", ""],
  ["a light page under a veil", "light", "light", `.near { ${cover}; background: #000c }`],
  ["a dark bar on a light page", "light", "light", ".far { height: 20vh; background: #000 }"],
];

test("the page is dark or light by how it looks", async (t) => {
  const page = await app.open(t, "/cascade.html");
  for (const [name, looks, system, css] of schemes) {
    await page.emulateMedia({ colorScheme: system });
    const style = await page.addStyleTag({ content: `${css} /**/` });
    assert.equal((await pick(page, page.locator("#crowded"))).page.colorScheme, looks, name);
    await leave(page);
    await style.evaluate((node) => node.remove());
  }
});
