// Describes the page in which a selection was made.
import type { Page } from "../../wire.gen.ts";
import { recentErrors } from "../errors.ts";
import type { Mask } from "./mask.ts";

export async function describePage(mask: Mask): Promise<Page> {
  return {
    route: mask.path(location.pathname, 300),
    width: innerWidth,
    height: innerHeight,
    colorScheme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
    lang: languageOf(),
    errors: (await recentErrors()).map((error) => error.message),
  };
}

/** An app that switches language often declares it on its own root, and leaves the template's on `<html>`. */
function languageOf(): string | undefined {
  const size = (element: Element) => element.getElementsByTagName("*").length;
  const half = size(document.body) / 2;
  const main = [...document.querySelectorAll('[lang]:not([lang=""])')].findLast((element) => size(element) >= half);
  const header = document.querySelector<HTMLMetaElement>("meta[http-equiv=content-language i]");
  const tag = (main?.getAttribute("lang") ?? header?.content ?? "").trim().replaceAll("_", "-");
  return /^[a-z]{2,3}(-[a-z\d]{1,8}){0,3}$/i.test(tag) ? tag : undefined;
}
