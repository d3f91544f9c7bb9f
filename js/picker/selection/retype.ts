// The page's side of the Text tab: which text is meant, its preview, and whether it shows after the write.
import type { ToPicker } from "../../protocol.ts";
import { type Expected, MaxElements, type Sight } from "../../wire.gen.ts";
import { masker } from "../capture/mask.ts";
import { isText } from "../capture/texts.ts";
import * as wordings from "../capture/wordings.ts";
import { post } from "../frame.ts";
import { state } from "../state.ts";
import { render } from "../view.ts";
import type { Found } from "./checks.ts";
import { endPreview, pause, startPreview } from "./previews.ts";

const POLL_MS = 100;
/** The panel lists the texts of an element with no more than this. */
const MAX_LISTED = 12;

export function retypeAt(x: number, y: number) {
  state.point = { x, y };
  post({ type: "retype" });
}

/** The text that was last described, and then the others that may share its literal. */
let described: wordings.Wording[] = [];
let latest = 0;

export async function readText({ serial, index, last }: Extract<ToPicker, { type: "read-text" }>) {
  latest = serial;
  // After a reload the element has yet to be found again.
  while (!state.selected[0]?.isConnected && state.phase === "composing" && latest === serial) await pause(POLL_MS);
  if (!state.selected[0] || latest !== serial) return;
  endPreview();
  const all = wordings.wordingsIn(state.selected[0]);
  const node = all[index ?? -1] ?? nearestToPointer(all) ?? all[last ?? -1] ?? all.find(hasLetters) ?? all[0];
  if (!node) return post({ type: "text", serial, texts: [] });
  const others = wordings.othersLike(node);
  described = [node, ...others].slice(0, MaxElements);
  const mask = masker();
  const texts = all.slice(0, MAX_LISTED).map((each) => wordings.maskedWords(each, mask));
  const known = { placeholder: !isText(node), index: all.indexOf(node), was: wordings.printOf(node) };
  const holders = await Promise.all(described.map((each) => wordings.describeHolder(each, mask)));
  post({ type: "text", serial, texts, shown: { ...known, holders }, more: others.length >= MaxElements });
}

const hasLetters = (node: wordings.Wording) => /\p{L}/u.test(node.nodeValue!);

function nearestToPointer(all: wordings.Wording[]) {
  const { point } = state;
  const distances = point ? all.map((node) => wordings.distanceTo(node, point)) : [];
  return all[distances.indexOf(Math.min(...distances))];
}

export function previewText(words: string, sharing: number[]) {
  endPreview();
  const nodes = [0, ...sharing]
    .flatMap((holder) => described[holder] ?? [])
    .filter(
      (node) => node.nodeValue === described[0]!.nodeValue && (isText(node) ? node.isConnected : node.ownerElement),
    );
  startPreview(nodes.map(wordings.ownerOf), () => {
    const ways = nodes.map((node) => show(node, words));
    return () => ways.forEach((back) => back());
  });
  render();
}

/**
 * Frameworks keep a reference to their text nodes, so only the words are changed. They are put back unless the app has
 * written its own since, which may well be the very words that were previewed.
 */
function show(node: wordings.Wording, words: string) {
  const own = node.nodeValue!;
  node.nodeValue = own.replace(/\S(.*\S)?/s, () => words);
  let isOurs = true;
  const watcher = new MutationObserver(() => (isOurs = false));
  if (isText(node)) watcher.observe(node, { characterData: true });
  else watcher.observe(node.ownerElement!, { attributeFilter: [node.name] });
  return () => {
    if (isOurs && !watcher.takeRecords().length) node.nodeValue = own;
    watcher.disconnect();
  };
}

export function judgeText(element: Element, { text }: Expected, found: Found): Sight {
  const { pieces, index, was } = text!;
  const escaped = pieces.map((piece) => wordings.squeezed(piece).replace(/[^\w\s]/g, "\\$&"));
  const pattern = new RegExp(`^${escaped.join(".*")}$`);
  const isOld = (node: wordings.Wording) => wordings.printOf(node) === was;
  const isNew = (node: wordings.Wording) => !isOld(node) && pattern.test(wordings.wordsOf(node));
  const all = wordings.wordingsIn(element);
  const node = found === "ancestor" ? undefined : all[index];
  if ((node && isNew(node)) || (all.some(isNew) && !all.some(isOld))) return "shown";
  // Other words in a node that has been drawn anew may belong to a state that the update reset.
  return node && (isOld(node) || found === "same" || isGarbled(node, pieces)) ? "differs" : "missing";
}

/** The typed words are all there, but their signs are not as they were typed. */
function isGarbled(node: wordings.Wording, pieces: string[]) {
  const words = pieces.join(" ").match(/[\p{L}\p{N}]+/gu);
  return !!words && words.every((word) => node.nodeValue!.includes(word));
}
