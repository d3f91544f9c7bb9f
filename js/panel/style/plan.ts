// From the field's words to what Enter would write: the daemon offers, the page measures, the daemon plans.
import type { StyleAsk, StyleMeasured, StyleOffer, StylePlan, StyleScope } from "../../wire.gen.ts";
import { call } from "../daemon.ts";
import { tellPage } from "../page.ts";
import { state } from "../state.ts";
import { lang } from "../strings.ts";
import { askPage } from "./page.ts";
import { t } from "./words.ts";

export interface Wish {
  typed: string;
  removed: string[];
  scope?: StyleScope;
}

/** It fills up as the answers come. */
export interface Planning {
  offer?: StyleOffer;
  measured?: StyleMeasured;
  plan?: StylePlan;
  count?: number;
  /** Why the words are no style. It is shown at Enter, since a word that is half typed is no mistake. */
  invalid?: string;
}

export const bodyOf = (pickId: string, wish: Wish, measured?: StyleMeasured): StyleAsk => ({
  origin: state.origin,
  tab: state.tab,
  lang,
  key: "",
  pickId,
  ...wish,
  measured,
});

const DECLARATION = /^\s*([\w-]+)\s*:\s*([^;]*?)\s*;?\s*$/;

/** A declaration that the browser understands needs no answer from the daemon to be shown. */
export function previewAtOnce({ typed, removed }: Wish) {
  const [, property = "", value = ""] = DECLARATION.exec(typed) ?? [];
  if (CSS.supports(property, value) && !/url\(|image-set\(/i.test(value)) {
    tellPage({ type: "style-preview", css: `${property}:${value}`, removed });
  }
}

/** The daemon knows what may be written, and the browser what means something. */
function whyInvalid({ invalid, wanted }: StyleOffer): string | undefined {
  if (invalid) return invalid[lang];
  const [, property, value = ""] = DECLARATION.exec(wanted.css) ?? [];
  if (!wanted.name || !property || CSS.supports(property, value)) return;
  return CSS.supports(property, "initial") ? t("style.badValue", value, property) : t("style.badProperty", property);
}

/** Resolves once Enter has all that it needs. `progress` is called as `planning` fills up, also after that. */
export async function work(
  pickId: string,
  wish: Wish,
  planning: Planning,
  isCurrent: () => boolean,
  progress: () => void,
) {
  const offer = await call("styleOffer", bodyOf(pickId, wish));
  if (!isCurrent()) return;
  Object.assign(planning, { offer, invalid: whyInvalid(offer) });
  progress();
  const isEmpty = !wish.typed.trim() && !wish.removed.length;
  if (planning.invalid || isEmpty) return tellPage({ type: "end-preview" });
  tellPage({ type: "style-preview", css: offer.wanted.css, removed: wish.removed });
  planning.measured = await askPage("measure", { wanted: offer.wanted, options: offer.options ?? [] });
  if (!isCurrent()) return;
  planning.plan = await call("stylePlan", bodyOf(pickId, wish, planning.measured));
  progress();
  if (!planning.plan.place || !isCurrent()) return;
  void askPage("count", planning.plan.reach ?? {}).then(
    (count) => {
      planning.count = Number(count) || undefined;
      progress();
    },
    () => {},
  );
}
