// Serves the pages that pictures are taken of, with their files on a second origin too.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { before } from "node:test";
import { clickWith, posted } from "../harness/picker.mjs";
import { repo, writeFiles } from "../harness/sandbox.mjs";
import { sharedApp } from "../picker/app.mjs";
import { BASE } from "./pages.mjs";

const FONT = "e2e/frameworks/next/node_modules/next/dist/next-devtools/server/font/geist-mono-latin.woff2";
const files = {
  "font.woff2": fs.readFileSync(path.join(repo, FONT)),
  "photo.png": fs.readFileSync(path.join(repo, "docs/images/pick.png")),
  "sprite.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M5 0l5 10H0z"/>
    <symbol id="square" viewBox="0 0 10 10"><rect width="8" height="8"/></symbol></svg>`,
};

/** The files that the pages use, at their paths in a project. */
export const publicFiles = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`public/${name}`, bytes]));

/** Serves the same files on a second origin. `asked` has the paths asked of it, and `page(html)` makes a whole page. */
export function otherOrigin() {
  const asked = [];
  const server = http.createServer((request, response) => {
    asked.push(request.url);
    if (request.url.endsWith(".woff2")) response.setHeader("access-control-allow-origin", "*");
    response.end(files[request.url.slice(1)]);
  });
  const listening = once(server.listen(0, "127.0.0.1").unref(), "listening");
  const page = (html) => BASE + html.replaceAll("OTHER", `http://127.0.0.1:${server.address().port}`);
  return { asked, listening, page };
}

export function pictureApp() {
  const app = sharedApp(publicFiles);
  const other = otherOrigin();
  app.askedOfOther = other.asked;
  before(() => other.listening);

  let count = 0;
  /** Opens a page made of `html`, for one test. */
  app.show = (t, html, options) => {
    const name = `page-${++count}.html`;
    writeFiles(app.root, { [name]: other.page(html) });
    return app.open(t, `/${name}`, options);
  };
  return app;
}

/** Clicks with `key` held, and resolves to the picture that the panel then gets. */
export const shotOf = (page, locator, position, key = "Alt") =>
  posted(page, { kind: "before" }, () => clickWith(page, [key], locator, position));
