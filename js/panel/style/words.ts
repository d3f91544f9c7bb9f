import catalogue from "../../../internal/text/catalogue/style-tab.json";
import { translator } from "../../text.ts";
import { lang } from "../strings.ts";

export const t = translator(catalogue, lang);

export type Key = keyof typeof catalogue;
