// Measures a request's elements after its change, and outlines the flaws that the daemon found in that.
import type { FlawRef } from "../../look-protocol.ts";
import type { MeasureQuestion } from "../../wire.gen.ts";
import { otherOf } from "../capture/measure/index.ts";
import { nextChange, settled } from "../capture/refind.ts";
import { finishTransitions } from "../capture/states.ts";
import { post } from "../frame.ts";
import { addStyles } from "../overlay.ts";
import { baselineOf, compare, isHovered } from "../selection/baseline.ts";
import { keptLikenesses } from "../selection/memory.ts";
import { hasPreview, pause } from "../selection/previews.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";
import { findKept } from "./targets.ts";

/** An element that an update took away may only be waiting for its data. */
const RETURN_MS = 3000;
const RETRY_MS = 500;

addStyles(".flawed{border:2px dashed #e08a00;box-shadow:0 0 0 1px #fff9}");

export async function answerMeasure({ serial, pickId, atRest }: MeasureQuestion, signal: AbortSignal) {
  let goneSince: number | undefined;
  while (!signal.aborted) {
    await settled();
    const { elements, standIns } = await findKept(pickId, keptLikenesses(pickId) ?? []);
    const isAccountedFor = elements.every((element, at) => element ?? standIns[at]);
    goneSince = isAccountedFor && elements.includes(undefined) ? (goneSince ?? Date.now()) : undefined;
    const isDisturbed = hasPreview() || (atRest && elements.some(isHovered));
    if (isAccountedFor && !isDisturbed && Date.now() - (goneSince ?? 0) >= RETURN_MS) {
      finishTransitions(document);
      const { comparison } = await compare(pickId, elements);
      return post({ type: "measured", answer: { serial, ...comparison } });
    }
    await (isAccountedFor ? pause(RETRY_MS) : nextChange(signal));
  }
}

let outlined = "[]";

/** The nodes may have been replaced since they were measured, so they are measured again. */
export async function outlineFlaws(flaws: FlawRef[]) {
  const wanted = JSON.stringify(flaws);
  if (wanted === outlined) return;
  outlined = wanted;
  const nodes = await Promise.all(flaws.map(nodesOf));
  if (wanted !== outlined) return;
  state.flawed = [...new Set(nodes.flat())].filter((node) => !!node);
  render();
}

async function nodesOf({ kind, pickId, element, id }: FlawRef): Promise<(Element | undefined)[]> {
  const { elements, standIns } = await findKept(pickId, keptLikenesses(pickId) ?? []);
  if (kind === "gone") return [standIns[element] ?? elements[element]?.parentElement ?? undefined];
  if (kind === "unchanged" || kind === "covered") return [elements[element]];
  const { measure, nodes, others } = await compare(pickId, elements);
  if (kind !== "others")
    return nodes.filter((_, at) => measure.faults![at]!.kind === kind && measure.faults![at]!.id === id);
  const before = baselineOf(pickId)?.elements[element]?.others ?? [];
  return others[element]?.filter((other, at) => JSON.stringify(otherOf(other)) !== JSON.stringify(before[at])) ?? [];
}
