// Moves through the tree with the arrow keys.
import type { Step } from "../../protocol.ts";
import { lineage, parentOf, visibleChildren } from "../dom.ts";
import { state } from "../state.ts";

/** Brings into view the element that a step leads to, and returns it. */
export function walk(step: Step): Element | undefined {
  const from = state.aiming ? state.target : state.selected.at(-1);
  const to = from && relative(from, step);
  if (!to) return;
  if (!lineage(state.deepest).includes(to)) state.deepest = step === "parent" ? from : to;
  to.scrollIntoView({ block: "nearest", inline: "nearest" });
  return to;
}

function relative(from: Element, step: Step): Element | undefined {
  const parent = lineage(parentOf(from)).find((element) => element.getBoundingClientRect().height);
  if (step === "parent") return parent;
  if (step === "child") {
    // Going down retraces the way up.
    const children = visibleChildren(from);
    return lineage(state.deepest).find((element) => children.includes(element)) ?? children[0];
  }
  const siblings = parent ? visibleChildren(parent) : [];
  return siblings[siblings.indexOf(from) + (step === "next" ? 1 : -1)];
}
