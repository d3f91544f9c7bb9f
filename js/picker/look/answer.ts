// Answers an agent's look.
import { type Comparison, type LookAnswer, type LookQuestion, MaxLookMatches } from "../../wire.gen.ts";
import { attempt } from "../capture/attempt.ts";
import { type Mask, masker } from "../capture/mask.ts";
import { faultsAmong, isSeen } from "../capture/measure/index.ts";
import { settingOf } from "../capture/page.ts";
import { settled } from "../capture/refind.ts";
import { finishTransitions } from "../capture/states.ts";
import { likenessesOf } from "../capture/traits.ts";
import { post } from "../frame.ts";
import { pageState } from "../page-state.ts";
import { compare } from "../selection/baseline.ts";
import { flash } from "../selection/flash.ts";
import { keptLikenesses } from "../selection/memory.ts";
import { pictureNow } from "../selection/pictures.ts";
import { hasPreview } from "../selection/previews.ts";
import { outlineOf } from "./outline.ts";
import { findKept, madeAt, matching } from "./targets.ts";

/** A framework draws a moment after its update is applied, and a new page takes longer still. */
const FRESH_MS = 2000;
const QUIET_MS = 150;
/** Pictures and faults are of the first few matches. */
const MAX_SHOWN = 20;

interface Targets extends Omit<LookAnswer, "serial" | "setting"> {
  shown: Element[];
}

export async function answerLook(question: LookQuestion, signal: AbortSignal) {
  const { updated } = await pageState();
  if (Date.now() - updated < FRESH_MS) {
    await settled(QUIET_MS, FRESH_MS);
    finishTransitions(document);
  }
  const mask = masker();
  const { shown, ...found } = await targetsOf(question, mask);
  const parts = await outlineOf(shown, mask);
  const first = shown.slice(0, MAX_SHOWN);
  const picture = question.picture && first.length ? await pictureNow(first, signal) : undefined;
  if (signal.aborted) return;
  const answer = { serial: question.serial, setting: settingOf(mask), previewing: hasPreview(), parts };
  post({ type: "look-answer", answer: { ...answer, ...found, ...picture } });
  flash(first, "found");
}

async function targetsOf({ selector, tags, picks }: LookQuestion, mask: Mask): Promise<Targets> {
  if (picks) return ofPicks(picks);
  for (const [tag, place] of tags?.entries() ?? []) {
    const made = await madeAt(place);
    if (made.length) return { ...(await ofMatches(made, mask)), tag };
  }
  const matches = tags ? [] : attempt(() => matching(selector ?? "body"));
  return matches ? ofMatches(matches, mask) : { invalid: true, matches: 0, shown: [] };
}

async function ofMatches(matches: Element[], mask: Mask): Promise<Targets> {
  if (matches.length > MaxLookMatches) return { matches: matches.length, shown: [] };
  const seen = [
    ...new Set(matches.map((match) => (match === document.documentElement ? document.body : match))),
  ].filter(isSeen);
  const shown = seen.filter((element) => !seen.some((other) => other !== element && other.contains(element)));
  const now = await faultsAmong(shown.slice(0, MAX_SHOWN), mask);
  return { matches: matches.length, hidden: matches.length - seen.length, shown, comparisons: [{ now }] };
}

async function ofPicks(picks: NonNullable<LookQuestion["picks"]>): Promise<Targets> {
  const targets = { matches: 0, hidden: 0, shown: [] as Element[], comparisons: [] as Comparison[] };
  for (const pin of picks) {
    const pickId = pin.pickId!;
    const likenesses = keptLikenesses(pickId) ?? likenessesOf(pin);
    const { elements, standIns } = await findKept(pickId, likenesses);
    targets.matches += elements.length || 1;
    targets.hidden += (elements.length || 1) - elements.filter(isSeen).length;
    targets.shown.push(...elements.map((element, at) => (isSeen(element) ? element : standIns[at])).filter(isSeen));
    // On another route, the elements are not gone.
    const isHere = elements.some((element, at) => element ?? standIns[at]);
    targets.comparisons.push((await compare(isHere ? pickId : "", isHere ? elements : [])).comparison);
  }
  return { ...targets, shown: [...new Set(targets.shown)] };
}
