// The tabs beside Ask, in order.
import type { ComponentType } from "preact";
import type { EditKind, Pick } from "../../wire.gen.ts";
import { StyleTab } from "../style/StyleTab.tsx";
import { t as styleText } from "../style/words.ts";
import { TextTab } from "./TextTab.tsx";
import { t } from "./words.ts";

interface Editor {
  kind: EditKind;
  label: string;
  /** Has no `pick` while the selection is being checked. Its field is its first input or textarea. */
  Tab: ComponentType<{ pick?: Pick }>;
}

export const editors: Editor[] = [
  { kind: "text", label: t("edit.text"), Tab: TextTab },
  { kind: "style", label: styleText("style.tab"), Tab: StyleTab },
];
