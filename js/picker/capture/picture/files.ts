// An SVG image loads nothing, so the files that a copy uses are put inside it. Only the page's own origin is asked.
import type { Copy } from "./copy.ts";
import type { Scene } from "./scene.ts";
import { STRIPES } from "./styles.ts";

const TIMEOUT_MS = 3000;
const MAX_BYTES = 4 << 20;

/** As computed styles and serialised rules write it. */
export const URL_VALUE = /url\("((?:[^"\\]|\\.)*)"\)/g;

export function isOwnFile(url: string): boolean {
  return url.startsWith("data:") || url.replace(/^blob:/, "").startsWith(`${location.origin}/`);
}

export function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Resolves to nothing for a file that is another origin's, missing, slow or too large. */
export async function fetchAsData(url: string): Promise<string | undefined> {
  if (url.startsWith("data:")) return url;
  if (!isOwnFile(url)) return;
  try {
    const response = await fetch(url, {
      mode: "same-origin",
      cache: "force-cache",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const blob = await response.blob();
    return response.ok && blob.size <= MAX_BYTES ? await dataUrlOf(blob) : undefined;
  } catch {
    return undefined;
  }
}

export function fileFor(scene: Scene, url: string): Promise<string | undefined> {
  if (!scene.files.has(url)) scene.files.set(url, fetchAsData(url));
  return scene.files.get(url)!;
}

/** Reads an SVG file as a document. Unlike DOMParser, this works under Trusted Types. */
export function fetchDocument(url: string): Promise<Document | null> {
  return new Promise((resolve) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "document", timeout: TIMEOUT_MS });
    request.onloadend = () => resolve(request.responseXML);
    request.open("GET", url);
    request.send();
  });
}

/** Has the images in a copy's styles embedded, or striped where that fails. */
export function embedImages(scene: Scene, node: Copy) {
  for (const [written, url] of node.css.matchAll(URL_VALUE)) {
    if (/^(data:|#)/.test(url!)) continue;
    scene.reads.push(async () => {
      const data = await fileFor(scene, url!);
      if (!data) scene.caveats.add("left-out");
      node.css = node.css.replace(written, data ? `url("${data}")` : STRIPES);
    });
  }
}
