// The numbers of list items and CSS counters, which the browser does not tell.
import { styleOf } from "../../dom.ts";

/** How many earlier elements are read for one counter. */
const MAX_STEPS = 1000;

export function itemNumber(item: Element): number {
  const list = item.parentElement as HTMLOListElement | null;
  const items = [...(list?.children ?? [])].filter((other) => other.localName === item.localName) as HTMLLIElement[];
  const step = list?.reversed ? -1 : 1;
  const first = list?.reversed && !list.hasAttribute("start") ? items.length : (list?.start ?? 1);
  const earlier = items.slice(0, items.indexOf(item as HTMLLIElement) + 1);
  return earlier.reduce((number, other) => (other.hasAttribute("value") ? other.value : number + step), first - step);
}

/** The amount that a property such as "step 1 page 2" gives a counter. */
function amountOf(name: string, list: string): number | undefined {
  const parts = list.split(" ");
  return parts.includes(name) ? Number(parts[parts.indexOf(name) + 1]) : undefined;
}

/** A counter's value in an element's `::before`, or nothing if it starts too far back. */
export function counterValue(element: Element, name: string): number | undefined {
  if (name === "list-item") return itemNumber(element.closest("li") ?? element);
  let sum = 0;
  let steps = 0;
  for (const { style, isInScope } of stylesBefore(element)) {
    if (++steps > MAX_STEPS) return;
    const reset = amountOf(name, style.counterReset);
    // Inside an earlier element, a reset makes a counter of its own, whose steps are not ours.
    if (reset !== undefined && !isInScope) return;
    const set = amountOf(name, style.counterSet);
    if (set !== undefined) return sum + set;
    sum += amountOf(name, style.counterIncrement) ?? 0;
    if (reset !== undefined) return sum + reset;
  }
  return sum;
}

/** Goes backwards through the page. Only ancestors and their earlier siblings can start a counter for the element. */
function* stylesBefore(element: Element) {
  for (let outer: Element | null = element; outer; outer = outer.parentElement) {
    for (let node: Element | null = outer; node; node = node.previousElementSibling) {
      const inner = node === outer ? [] : [...node.querySelectorAll("*")].reverse();
      for (const one of [...inner, node].filter((candidate) => candidate.checkVisibility())) {
        const before = getComputedStyle(one, "::before");
        if (before.content !== "none") yield { style: before, isInScope: one === outer };
        yield { style: styleOf(one), isInScope: one === node };
      }
    }
  }
}
