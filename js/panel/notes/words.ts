import catalogue from "../../../internal/text/catalogue/review.json";
import { translator } from "../../text.ts";
import type { Note, Setting } from "../../wire.gen.ts";
import { baseName, lang } from "../strings.ts";

export const t = translator(catalogue, lang);

export const countOfNotes = (count: number) => (count === 1 ? t("review.oneNote") : t("review.notes", count));

export function settingWords({ width, colorScheme }: Setting) {
  if (!width) return "";
  return { dark: t("review.dark", width), light: t("review.light", width) }[colorScheme!] ?? `${width} px`;
}

/** Such as "<Button> Header.tsx:12". */
export function subjectOf({ summaries }: Note) {
  if (!summaries) return t("review.wholePage");
  if (summaries.length > 1) return t("review.elements", summaries.length);
  const { name, spots } = summaries[0]!;
  const written = spots?.find(({ role }) => role === "written")?.place;
  return `<${name}>` + (written ? ` ${baseName(written.file)}${written.line ? `:${written.line}` : ""}` : "");
}

/** The notes under their routes, in the order in which those first come. */
export function byPage(notes: Note[]): [string, Note[]][] {
  const routes = [...new Set(notes.map(({ page }) => page.route))];
  return routes.map((route) => [route, notes.filter(({ page }) => page.route === route)]);
}
