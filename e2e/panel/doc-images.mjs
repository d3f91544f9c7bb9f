// Takes the pictures in docs/images. Run `scripts/seal node --test e2e/panel/doc-images.mjs`, then copy them from
// e2e/.artifacts/images.
import path from "node:path";
import { test } from "node:test";
import { startClaude } from "../harness/claude.mjs";
import { fitted, pickIn, setStage, shows } from "../harness/panel-stage.mjs";
import { cardOf, closeAllCards, panelOf } from "../harness/panel.mjs";
import { part } from "../harness/picker.mjs";
import { artifacts, createSandbox, until, writeFiles } from "../harness/sandbox.mjs";
import { note, openList, rowOf } from "../review/app.mjs";

const alias = (family) =>
  `<alias binding="strong"><family>${family}</family><prefer><family>Inter</family></prefer></alias>`;

test("pictures for the docs", async (t) => {
  const box = createSandbox(t);
  const fonts = ["system-ui", "sans-serif", "sans"].map(alias).join("");
  writeFiles(box.home, { ".config/fontconfig/fonts.conf": `<fontconfig>${fonts}</fontconfig>` });
  const { root, visit } = await setStage(box);
  const { model } = await startClaude(box, root, { args: ["--name", "pricing page"] });
  // An emulated pixel ratio reaches only the frames of the page's own site.
  const viewport = { width: 1280, height: 800 };
  const { page, panel } = await visit(t, { host: "127.0.0.1", viewport, deviceScaleFactor: 1.5 });
  const save = (name) => page.screenshot({ path: path.join(artifacts, "images", name), caret: "initial" });

  const [card, styles] = ["src/components/Card.tsx", "src/styles.css"].map((name) => path.join(root, name));
  model.on("Make it green", [
    { read: card },
    { read: styles },
    { edit: card, from: '"outline"}>', to: '"outline"} className={plan.popular ? "go" : ""}>' },
    { edit: styles, from: ".button-outline {", to: ".button.go {\n  background: #15803d;\n}\n\n.button-outline {" },
    { say: "The Pro card's button is green now. The other two are as they were." },
  ]);
  await pickIn(page, page.getByRole("button", { name: "Choose Pro" }));
  await shows(panel, "pricing page");
  await page.keyboard.type("Make it green");
  await fitted(panel);
  await save("pick.png");

  await page.keyboard.press("Enter");
  await until("both pictures", async () => (await cardOf(panel, "done").locator("img").count()) === 2);
  await part(page, ".flash").waitFor({ state: "detached" });
  await fitted(panel);
  await save("done.png");

  await page.emulateMedia({ colorScheme: "dark" });
  await panel.getByRole("button", { name: /^src.*Card\.tsx/ }).click();
  await panel.locator(".diff").waitFor();
  await page.mouse.move(0, 0);
  await fitted(panel);
  const cutOut = await page.addStyleTag({ content: "body { visibility: hidden } html, body { background: none !important }" });
  await part(page, "iframe").screenshot({ path: path.join(artifacts, "images/diff.png"), omitBackground: true });

  await cutOut.evaluate((style) => style.remove());
  await closeAllCards(panel);
  const other = (await visit(t, { host: "127.0.0.1", viewport, deviceScaleFactor: 1.5 })).page;
  await note(other, other.getByRole("button", { name: "Monthly" }), "Start with the yearly price");
  await note(other, other.locator("h2").first(), "Call this plan Hobby");
  await note(other, other.locator(".brand"), "Link this to the home page");
  // Here the first click on the frame, which has just moved, does not reach it.
  await until("the list to open", () => openList(other).then(() => rowOf(other, 3).count()));
  await other.mouse.move(0, 0);
  await fitted(await panelOf(other));
  await other.screenshot({ path: path.join(artifacts, "images/review.png") });
});
