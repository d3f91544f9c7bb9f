// Outlines elements for an agent: a line for each part that has a role or words, with repeated rows folded.
import { MaxLookParts, type OutlinePart } from "../../wire.gen.ts";
import { nameOf, roleOf } from "../capture/accessible.ts";
import type { Mask } from "../capture/mask.ts";
import { partOf } from "../capture/measure/index.ts";
import { type Areas, isElement, isText, isVisible, nodesIn, NOT_CONTENT, visibleTexts } from "../capture/texts.ts";
import { childrenOf, focused, isField, rectOf, styleOf } from "../dom.ts";
import { CONTROL } from "../hit.ts";
import { type Run, runsOf } from "./runs.ts";
import { stylesThatMatter } from "./styles.ts";

/** Past these, a part's insides are counted and not described. */
const MAX_VISITS = 4000;
const MAX_STYLED = 40;
const MAX_TEXT = 80;
const MAX_NAMES = 12;
/** In a look at one element the agent needs the line of each row that has its own, unless there are many. */
const MIN_WRITTEN_OUT = { page: 3, element: 9 };

/** A label only names its field, and a link with no address is no link. */
const REAL_CONTROL = `:is(${CONTROL},[contenteditable]):not(label,a:not([href],[role]),[contenteditable=false])`;
/** What these show is their value, also where the app draws them itself. */
const HOLDS_VALUE = "select,textarea,[role=combobox],[role=textbox],[role=searchbox],[role=spinbutton]";
/** These say nothing that the lines under them do not. */
const QUIET_ROLES = /^(listitem|cell|paragraph|group|presentation|none|generic|separator|rowgroup)$/;
const SHOWS = { visibilityProperty: true, opacityProperty: true };

interface Line {
  part: Omit<OutlinePart, "tag">;
  element?: Element;
}

export async function outlineOf(elements: Element[], mask: Mask): Promise<OutlinePart[]> {
  const outliner = new Outliner(mask, elements[0] === document.body);
  await outliner.addAll(elements, 0, undefined);
  const placed = outliner.lines.map(async ({ part, element }) => ({
    ...part,
    ...(element ? await partOf(element) : { tag: "" }),
  }));
  return Promise.all(placed);
}

const isDrawn = (element: Element) => element.checkVisibility({ visibilityProperty: true });

/** Whether an element holds several things, under any wrappers. */
const branches = (element: Element): boolean =>
  !element.matches(`svg,${REAL_CONTROL}`) &&
  (element.childElementCount > 1 || (!!element.firstElementChild && branches(element.firstElementChild)));

const isControl = (element: Element) => element.matches(REAL_CONTROL) && element.checkVisibility(SHOWS);

const controlsIn = (element: Element) =>
  [...element.querySelectorAll(REAL_CONTROL)].filter((control) => control.checkVisibility(SHOWS)).length;

class Outliner {
  readonly lines: Line[] = [];
  private readonly areas: Areas = new Map();
  private readonly mask: Mask;
  /** The whole page is given as a map, without the styles of its parts. */
  private readonly isPage: boolean;
  private visits = 0;

  constructor(mask: Mask, isPage: boolean) {
    this.mask = mask;
    this.isPage = isPage;
  }

  /** `outer` is the line that the elements are under. */
  async addAll(elements: Element[], depth: number, outer: Line | undefined) {
    const minWrittenOut = MIN_WRITTEN_OUT[this.isPage ? "page" : "element"];
    for (const run of await runsOf(elements, minWrittenOut)) await this.addRun(run, depth, outer);
  }

  /** The first of a run is described, and the others are named and counted. */
  private async addRun({ rows, isWrittenOut }: Run, depth: number, outer: Line | undefined) {
    const [first = rows[0]!, ...folded] = rows.length > 1 ? rows.filter(isDrawn) : rows;
    const linesBefore = this.lines.length;
    await this.add(first, depth, outer, folded.length > 0);
    if (!folded.length) return;
    const controls = folded.reduce((sum, row) => sum + controlsIn(row) + Number(isControl(row)), 0);
    if (this.isFull()) return this.count(controls, outer);
    const names = folded.slice(0, MAX_NAMES).map((row) => this.leadOf(row));
    // Such as the strokes of a drawing.
    if (this.lines.length === linesBefore && !controls && !names.some(Boolean)) return;
    const part = { depth, box: { x: 0, y: 0, width: 0, height: 0 }, folded: folded.length, names, controls };
    this.lines.push({ part, element: isWrittenOut ? folded.at(-1) : undefined });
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
    if (element.matches(`svg,${HOLDS_VALUE}`) || (isNamedWhole && !controlsIn(element))) return;
    await this.addAll(childrenOf(element), own ? depth + 1 : depth, own ?? outer);
  }

  /** A wrapper with no role and no words of its own has no line, unless it was asked for or is the first of its rows. */
  private lineFor(element: Element, depth: number, outer: Line | undefined, isRow: boolean): Line | undefined {
    const role = roleOf(element);
    const control = element.matches(REAL_CONTROL);
    const hasRole = !!role && !QUIET_ROLES.test(role);
    const words = this.ownWords(element);
    const isWorthALine =
      control || hasRole || words || (isRow && branches(element)) || element.matches("canvas,video,iframe");
    const { x, y, width, height } = rectOf(element);
    if (outer && !(isWorthALine && width && height && isDrawn(element))) return;
    const isLeaf = control || role === "heading" || role === "img";
    const name = isLeaf || element.hasAttribute("aria-label") ? nameOf(element, this.mask) : undefined;
    const part = {
      depth,
      control,
      role: hasRole ? role : undefined,
      text: name ?? words,
      box: { x, y, width, height },
      states: control ? statesOf(element) : undefined,
      styles:
        this.lines.length < (this.isPage ? 1 : MAX_STYLED)
          ? stylesThatMatter(element, outer?.element, this.mask)
          : undefined,
    };
    return { part, element };
  }

  private ownWords(element: Element): string | undefined {
    const nodes = element.closest(HOLDS_VALUE) ? [] : nodesIn(element);
    const isWords = nodes.map((node) => isText(node) && !!node.data.trim() && isVisible(node, this.areas));
    if (!isWords.includes(true)) return undefined;
    // A link within a sentence has its own line, and leaves a gap here.
    const within = nodes.slice(isWords.indexOf(true), isWords.lastIndexOf(true) + 1);
    return this.masked(
      within.map((node) => (isText(node) ? node.data : node.textContent && isElement(node) ? "…" : " ")).join(""),
    );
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
    hovered: element.matches(":hover"),
  };
  return Object.keys(states).filter((name) => states[name as keyof typeof states]);
}
