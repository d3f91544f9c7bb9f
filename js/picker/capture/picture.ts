// A screenshot of elements in their surroundings.
import { domToCanvas } from "modern-screenshot";
import { FIELD, HOST, lineage, styleOf } from "../dom.ts";
import { union } from "../place.ts";
import { HIDDEN, type Mask } from "./mask.ts";

/** How much of the page is shown round the elements, in CSS pixels. */
const SURROUNDINGS = 96;
/** Agents scale larger pictures down. */
const MAX_SIDE = 1400;
/** Each node's styles are copied on the page's own thread, so their number is bounded. */
const MAX_STAGE = 400;
const MAX_NODES = 1500;

const box = (element: Element) => element.getBoundingClientRect();

const holds = (outer: DOMRect, inner: DOMRect) =>
  outer.left <= inner.left + 1 &&
  outer.top <= inner.top + 1 &&
  outer.right >= inner.right - 1 &&
  outer.bottom >= inner.bottom - 1;

/** The ancestor to draw: the first that holds the whole view, short of one that is too large or not behind the rest. */
function stageFor(elements: Element[], view: DOMRect): Element {
  const page = elements[0]!.ownerDocument;
  const shared = lineage(elements[0]).filter(
    (node) => node.ownerDocument === page && elements.every((one) => lineage(one).includes(node)),
  );
  const drawable = shared.filter((node) => box(node).height && !(node as SVGElement).ownerSVGElement);
  let stage = drawable[0] ?? page.body;
  for (const parent of drawable.slice(1)) {
    const floats = styleOf(stage).position === "fixed" || stage.matches(":modal,:popover-open");
    if (floats || holds(box(stage), view) || parent.querySelectorAll("*").length > MAX_STAGE) break;
    if (holds(box(parent), union(elements.map(box))!)) stage = parent;
  }
  return stage;
}

/** The nearest colour behind the stage. */
function backdropOf(stage: Element): string {
  const behind = [...lineage(stage), document.documentElement].map((node) => styleOf(node).backgroundColor);
  const dark = styleOf(stage).colorScheme === "dark";
  return behind.find((color) => !/^rgba|\//.test(color)) ?? (dark ? "#121212" : "#fff");
}

/** The top margin that the stage's first descendants pass out through it. In the copy, it pushes the stage down. */
function escapedMargin(stage: Element): number {
  let margin = 0;
  for (let child = stage.firstElementChild; child; child = child.firstElementChild) {
    if (Math.abs(box(child).top - box(stage).top) > 0.5) break;
    margin = Math.max(margin, parseFloat(styleOf(child).marginTop));
  }
  return margin;
}

function viewOf(target: DOMRect, limit: DOMRect): DOMRect {
  const left = Math.max(target.left - SURROUNDINGS, limit.left);
  const top = Math.max(target.top - SURROUNDINGS, limit.top);
  const width = Math.min(target.right + SURROUNDINGS, limit.right) - left;
  const height = Math.min(target.bottom + SURROUNDINGS, limit.bottom) - top;
  return new DOMRect(left, top, Math.min(width, MAX_SIDE * 2), Math.min(height, MAX_SIDE));
}

function hidePrivate(copy: Element, mask: Mask) {
  const texts = copy.ownerDocument.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.nodeValue = mask.text(texts.currentNode.nodeValue!);
  for (const field of [copy, ...copy.querySelectorAll("input,textarea,select")]) {
    field.removeAttribute("checked");
    if (!field.matches(FIELD)) continue;
    const shown = field.getAttribute("value") ? HIDDEN : "";
    field.setAttribute("value", shown);
    if (field.localName === "textarea") field.textContent = shown;
    if (field.localName === "select") field.replaceChildren(new Option(shown));
  }
}

/** Resolves to a PNG in base64. Nothing is fetched from another origin, so such images and fonts are left out. */
export async function pictureOf(selected: Element[], mask: Mask): Promise<string> {
  const elements = selected.filter((element) => element.ownerDocument === selected[0]!.ownerDocument);
  const target = union(elements.map(box))!;
  const stage = stageFor(elements, viewOf(target, box(selected[0]!.ownerDocument.documentElement)));
  const bounds = box(stage);
  const view = viewOf(target, bounds);
  const scale = Math.min(2, MAX_SIDE / Math.max(view.width, view.height));
  const { offsetWidth = bounds.width, offsetHeight = bounds.height } = stage as HTMLElement;
  const needed = new Set<Node>(elements.flatMap(lineage));
  let budget = MAX_NODES;
  const canvas = await domToCanvas(stage, {
    width: view.width,
    height: view.height,
    scale,
    backgroundColor: backdropOf(stage),
    timeout: 3000,
    fetch: { requestInit: { mode: "same-origin", cache: "force-cache" } },
    features: { restoreScrollPosition: true },
    filter(node) {
      if (node.nodeType !== Node.ELEMENT_NODE) return !node.parentElement?.isContentEditable;
      const element = node as Element;
      if (needed.has(element)) return true;
      const apart = element.localName === HOST || styleOf(element).position === "fixed";
      return !apart && box(element).top <= view.bottom && budget-- > 0;
    },
    // `content: attr(…)` can show a field's value too.
    onCreateForeignObjectSvg(svg) {
      for (const sheet of svg.querySelectorAll("style")) {
        sheet.textContent = sheet.textContent.replace(/(?<=content: ')[^']+/g, (words) => mask.text(words));
      }
    },
    onCloneNode(node) {
      const copy = node as HTMLElement;
      hidePrivate(copy, mask);
      // The library has sized the copy to the view; it gets its own size back, and is moved so that the view shows.
      copy.style.cssText += `;width:${offsetWidth}px;height:${offsetHeight}px;position:relative;inset:0;
        translate:${bounds.x - view.x}px ${bounds.y - view.y - escapedMargin(stage)}px;rotate:none;scale:none;
        transform-origin:0 0;transform:scale(${bounds.width / offsetWidth})`;
    },
  });
  const pen = canvas.getContext("2d")!;
  pen.scale(scale, scale);
  pen.strokeStyle = "#6550f0";
  pen.lineWidth = 1.5;
  for (const { x, y, width, height } of elements.map(box)) {
    pen.strokeRect(x - view.x - 3, y - view.y - 3, width + 6, height + 6);
  }
  return canvas.toDataURL("image/png").split(",")[1]!;
}
