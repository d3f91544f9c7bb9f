// How a request's elements looked before and after its turn.
import { useState } from "preact/hooks";
import type { Picture } from "../../wire.gen.ts";
import { Image } from "../later-controls.tsx";
import { t } from "./words.ts";

/** In pixels. Half of a card would show a wider picture at less than a third of its size. */
const MAX_WIDTH_BESIDE = 1100;
/** A picture that is not this much wider than high gains little from the whole width. */
const MIN_SHAPE_STACKED = 1.8;

export function BeforeAndAfter({ pictures }: { pictures?: Picture[] }) {
  const [large, setLarge] = useState(false);
  const [broad, setBroad] = useState(false);
  const [before, after] = ["before", "after"].map((kind) => pictures?.find((each) => each.kind === kind));
  if (!after) return null;
  function measure({ target }: Event) {
    const { naturalWidth, naturalHeight } = target as HTMLImageElement;
    if (naturalWidth > MAX_WIDTH_BESIDE && naturalWidth > naturalHeight * MIN_SHAPE_STACKED) setBroad(true);
  }
  return (
    <button
      class={large ? "pictures wide" : "pictures"}
      data-broad={broad}
      aria-expanded={large}
      onClick={() => setLarge(!large)}
      onLoadCapture={measure}
    >
      {before && <Figure picture={before} label={t("card.before")} />}
      <Figure picture={after} label={t("card.after")} />
    </button>
  );
}

function Figure({ picture, label }: { picture: Picture; label: string }) {
  return (
    <span class="figure">
      <span class="label">{label}</span>
      <span class="canvas">
        <Image picture={picture} label="" />
      </span>
    </span>
  );
}
