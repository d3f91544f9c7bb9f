// The nodes of a copy of the page, and their text as XML.

export interface Copy {
  tag: string;
  css: string;
  children: (Copy | string)[];
  attributes: Record<string, string>;
}

export function copy(css: string, children: Copy["children"] = [], tag = "div", attributes = {}): Copy {
  return { tag, css, children, attributes };
}

export const XHTML = "http://www.w3.org/1999/xhtml";
export const SVG = "http://www.w3.org/2000/svg";

/** A page may hold characters that XML forbids, and one of them would spoil the whole image. */
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escape = (text: string) => text.replace(NOT_XML, "").replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function xmlOf(node: Copy | string): string {
  if (typeof node === "string") return escape(node);
  const attributes = Object.entries({ ...node.attributes, style: node.css });
  const written = attributes.map(([name, value]) => ` ${name}="${escape(value)}"`).join("");
  return `<${node.tag}${written}>${node.children.map(xmlOf).join("")}</${node.tag}>`;
}
