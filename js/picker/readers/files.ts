// Astro leaves no tree in the page, and Solid's is not always within reach. The files of the stamps round an element
// then stand for its components.
import { lineage } from "../dom.ts";
import type { Trace } from "./index.ts";
import { nameFromFile } from "./paths.ts";
import { stampOf } from "./places.ts";
import { read as readSolid } from "./solid.ts";

export function read(element: Element): Trace {
  const files = new Set(lineage(element).flatMap((node) => stampOf(node)?.file ?? []));
  const [nearest] = files;
  const framework = nearest?.endsWith(".astro") ? "astro" : "solid";
  const guess = { framework, place: stampOf(element), chain: [...files].map((file) => ({ name: nameFromFile(file) })) };
  try {
    return (framework === "solid" && readSolid(element)) || guess;
  } catch {
    return guess;
  }
}
