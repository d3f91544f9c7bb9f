// Gives a selection to its own project's daemon, in a page that holds several projects. Loaded only in such a page.
import phrases from "../../internal/text/catalogue/projects.json";
import { translator } from "../text.ts";
import { attempt } from "./capture/attempt.ts";
import { type Config, config, lang, projects } from "./config.ts";
import { lineage } from "./dom.ts";
import { turnTo } from "./frame.ts";
import { raise, tell } from "./overlay.ts";
import type { Fiber } from "./readers/fiber.ts";
import { PROJECT, siteTextOf, STAMP } from "./readers/places.ts";
import { clicks } from "./recent.ts";

const t = translator(phrases, lang());

const nameOf = ({ root, panel }: Config) => root?.split("/").pop() ?? panel!;

/** What a library draws has no stamp, but the app's use of that library is on record, perhaps nearer than any stamp. */
function markInReact(node: Element): string | undefined {
  const key = Object.keys(node).find((name) => name.startsWith("__reactFiber$"));
  const start = key && (node as unknown as Record<string, Fiber>)[key];
  for (let fiber = start || null; fiber; fiber = fiber.return) {
    const props = fiber.memoizedProps as Record<string, string> | null;
    const mark = props?.[PROJECT] ?? /^(\w+)\/\//.exec(siteTextOf(props, node) ?? "")?.[1];
    if (mark) return mark;
  }
}

/** The element's project, or why it has none here. */
function projectOf(element: Element): Config | string {
  for (const node of lineage(element)) {
    const mark = node.getAttribute(PROJECT) ?? markInReact(node);
    if (mark) return projects.get(mark) ?? t("projects.absent");
    // A stamp written by hand and Svelte's own records name a file and no project.
    if (node.hasAttribute(STAMP)) return projects.get(undefined) ?? soleProject();
    if (Object.hasOwn(node, "__svelte_meta")) return soleProject();
  }
  // No file will be named, so the project that the user is working with takes it.
  return projects.get(config.id)!;
}

function soleProject(): Config | string {
  const panels = new Set([...projects.values()].map(({ panel }) => panel));
  return panels.size === 1 ? projects.get(config.id)! : t("projects.unknown");
}

function refuse(why: string) {
  raise();
  tell(why);
  return false;
}

/** Turns the picker to the project of these elements, or says why they have no one project and returns false. */
export function turnToProjectOf(elements: Element[]): boolean {
  const found = elements.map(projectOf);
  const problem = found.find((one) => typeof one === "string");
  if (problem) return refuse(problem);
  const [project, ...others] = found as [Config, ...Config[]];
  const other = others.find(({ panel }) => panel !== project.panel);
  if (other) return refuse(t("projects.mixed", nameOf(project), nameOf(other)));
  // A reload comes back to this project, whose card may be waiting.
  attempt(() => sessionStorage.setItem("aponta:project", project.id ?? ""));
  if (project.id === config.id) return true;
  // The places of earlier clicks are in the other project's files.
  clicks.length = 0;
  turnTo(project);
  return true;
}
