// An agent's last words, which the daemon has parsed from Markdown.
import { type ComponentChildren, h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Node, NodeKind } from "../../wire.gen.ts";
import { t } from "./words.ts";

const tags: Record<Exclude<NodeKind, "text">, string> = {
  code: "code",
  strong: "b",
  emphasis: "em",
  struck: "s",
  paragraph: "p",
  heading: "h2",
  "code-block": "pre",
  quote: "blockquote",
  bullets: "ul",
  numbers: "ol",
  item: "li",
  rule: "hr",
  table: "table",
  row: "tr",
  "header-cell": "th",
  cell: "td",
};

function draw({ kind, text, children, start }: Node): ComponentChildren {
  if (kind === "text") return text;
  return h(tags[kind], kind === "numbers" ? { start: start ?? 0 } : null, text, children?.map(draw));
}

/** A long answer opens at its end, where the conclusion or the question is. */
export function Answer({ nodes }: { nodes: Node[] }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = frame.current!;
    let atEnd = true;
    // The panel's frame takes its size a moment after the card is drawn, and the lines then wrap anew.
    const observer = new ResizeObserver(() => {
      if (atEnd) element.scrollTop = element.scrollHeight;
    });
    observer.observe(element);
    element.onscroll = () => {
      atEnd = element.scrollTop + element.clientHeight >= element.scrollHeight - 1;
      element.classList.toggle("scrolled", element.scrollTop > 0);
    };
    return () => observer.disconnect();
  }, []);
  return (
    <div class="said" ref={frame} tabIndex={0} role="group" aria-label={t("card.answer")}>
      {nodes.map(draw)}
    </div>
  );
}
