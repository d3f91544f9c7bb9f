import { Icon } from "../controls.tsx";
import { icons } from "../later-controls.tsx";
import { keepBox } from "./keep.ts";
import { t } from "./words.ts";

const isApple = /Mac|iP/.test(navigator.platform);

export const KEEP_KEYS = isApple ? "⌘+Enter" : "Ctrl+Enter";

export function KeepButton() {
  return (
    <button
      class="keep"
      aria-label={t("review.keep")}
      aria-keyshortcuts={isApple ? "Meta+Enter" : "Control+Enter"}
      title={t("review.keepHint", KEEP_KEYS)}
      onClick={keepBox}
    >
      <Icon path={icons.note} />
      {t("review.keepShort")}
    </button>
  );
}
