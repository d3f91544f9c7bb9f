// Astro and Solid leave no tree in the page. The files of the stamps round an element stand for its components.
import { lineage } from "../dom.ts";
import type { Trace } from "./index.ts";
import { nameFromFile } from "./paths.ts";
import { stampOf } from "./places.ts";

export function read(element: Element): Trace {
  const place = stampOf(element);
  const files = new Set(lineage(element).flatMap((node) => stampOf(node)?.file ?? []));
  const [nearest] = files;
  return {
    framework: nearest?.endsWith(".astro") ? "astro" : "solid",
    place,
    chain: [...files].map((file) => ({ name: nameFromFile(file) })),
  };
}
