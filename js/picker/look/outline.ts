// Outlines elements for an agent: a line for each part that has a role or words, with repeated rows folded.
import { MaxLookParts, type OutlinePart } from "../../wire.gen.ts";
import { nameOf, roleOf } from "../capture/accessible.ts";
import type { Mask } from "../capture/mask.ts";
import { partOf } from "../capture/measure/index.ts";
import { type Areas, isText, isVisible, nodesIn, NOT_CONTENT, visibleTexts } from "../capture/texts.ts";
import { childrenOf, focused, isField, rectOf, styleOf } from "../dom.ts";
import { CONTROL } from "../hit.ts";
import { type Run, runsOf } from "./runs.ts";
import { stylesThatMatter } from "./styles.ts";

/** Past these, a part's insides are counted and not described. */
const MAX_VISITS = 4000;
const MAX_STYLED = 40;
const MAX_TEXT = 80;
const MAX_NAMES = 12;

/** A label only names its field, and a link with no address is no link. */
const REAL_CONTROL = `:is(${CONTROL}):not(label,a:not([href],[role]))`;
/** These say nothing that the lines under them do not. */
const QUIET_ROLES = /^(listitem|cell|paragraph|group|presentation|none|generic|separator|rowgroup)$/;
const SHOWS = { visibilityProperty: true, opacityProperty: true };

interface Line {
  part: Omit<OutlinePart, "tag">;
  element?: Element;
}

export async function outlineOf(elements: Element[], mask: Mask): Promise<OutlinePart[]> {
  const outliner = new Outliner(mask);
  for (const run of await runsOf(elements)) await outliner.addRun(run, 0, undefined);
  const placed = outliner.lines.map(async ({ part, element }) => ({ ...part, ...(element ? await partOf(element) : { tag: "" }) }));
  return Promise.all(placed);
}

const isControl = (element: Element) => element.matches(REAL_CONTROL) && element.checkVisibility(SHOWS);

const controlsIn = (element: Element) =>
  [...element.querySelectorAll(REAL_CONTROL)].filter((control) => control.checkVisibility(SHOWS)).length;

class Outliner {
  readonly lines: Line[] = [];
  private readonly areas: Areas = new Map();
  private readonly mask: Mask;
  private visits = 0;

  constructor(mask: Mask) {
    this.mask = mask;
  }

  /** The first of a run is described, and the others are named and counted. `outer` is the line that they are under. */
  async addRun([first, ...rest]: Run, depth: number, outer: Line | undefined) {
    await this.add(first, depth, outer, rest.length > 0);
    const folded = rest.filter((row) => row.checkVisibility());
    if (!folded.length) return;
    const controls = folded.reduce((sum, row) => sum + controlsIn(row) + Number(isControl(row)), 0);
    if (this.isFull()) return this.count(controls, outer);
    const names = folded.slice(0, MAX_NAMES).map((row) => this.leadOf(row));
    this.lines.push({ part: { depth, box: { x: 0, y: 0, width: 0, height: 0 }, folded: folded.length, names, controls } });
  }

  private isFull = () => this.lines.length >= MaxLookParts || this.visits > MAX_VISITS;

  private count(controls: number, outer = this.lines.at(-1)!) {
    outer.part.controls = (outer.part.controls ?? 0) + controls;
  }

  private async add(element: Element, depth: number, outer: Line | undefined, isRow: boolean) {
    this.visits++;
    const { display, opacity } = styleOf(element);
    if (element.matches(NOT_CONTENT) || display === "none" || (opacity === "0" && !isField(element))) return;
    if (this.isFull()) return this.count(controlsIn(element) + Number(isControl(element)), outer);
    const own = this.lineFor(element, depth, outer, isRow);
    if (own) this.lines.push(own);
    // A control's or a heading's name holds all of its words.
    const isNamedWhole = own && outer && own.part.text && (own.part.control || own.part.role === "heading");
    if (element.matches("svg,select,textarea") || (isNamedWhole && !controlsIn(element))) return;
    for (const run of await runsOf(childrenOf(element))) await this.addRun(run, own ? depth + 1 : depth, own ?? outer);
  }

  /** A wrapper with no role and no words of its own has no line, unless it was asked for or is the first of its rows. */
  private lineFor(element: Element, depth: number, outer: Line | undefined, isRow: boolean): Line | undefined {
    const role = roleOf(element);
    const control = element.matches(REAL_CONTROL);
    const hasRole = !!role && !QUIET_ROLES.test(role);
    const words = this.ownWords(element);
    const isWorthALine = control || hasRole || words || (isRow && element.childElementCount > 1) || element.matches("canvas,video,iframe");
    const { x, y, width, height } = rectOf(element);
    if (outer && !(isWorthALine && width && height && element.checkVisibility({ visibilityProperty: true }))) return;
    const isLeaf = control || role === "heading" || role === "img";
    const name = isLeaf || element.hasAttribute("aria-label") ? nameOf(element, this.mask) : undefined;
    const part = {
      depth,
      control,
      role: hasRole ? role : undefined,
      text: name ?? words,
      box: { x, y, width, height },
      states: control ? statesOf(element) : undefined,
      styles: this.lines.length < MAX_STYLED ? stylesThatMatter(element, outer?.element, this.mask) : undefined,
    };
    return { part, element };
  }

  private ownWords(element: Element): string | undefined {
    const texts = nodesIn(element).filter((node) => isText(node) && node.data.trim() && isVisible(node, this.areas));
    return texts.length ? this.masked(texts.map((text) => text.nodeValue).join("")) : undefined;
  }

  private leadOf(row: Element): string {
    const [text] = visibleTexts(row, 1, this.areas);
    // Words that a framework has split, as in "Order {id}", are one name.
    return (text ? this.ownWords(text.parentElement ?? row) : nameOf(row, this.mask)) ?? "";
  }

  private masked = (words: string) => this.mask.text(words.trim(), MAX_TEXT).replace(/\s+/g, " ");
}

/** Whether a box is ticked is its value, which is never given. */
function statesOf(element: Element): string[] {
  const states = {
    disabled: element.matches(":disabled,[aria-disabled=true]"),
    expanded: element.matches("[aria-expanded=true]"),
    current: element.matches("[aria-current]:not([aria-current=false]),[role=tab][aria-selected=true]"),
    focused: element === focused(),
  };
  return Object.keys(states).filter((name) => states[name as keyof typeof states]);
}
