import catalogue from "../../../internal/text/catalogue/looks.json";
import { translator } from "../../text.ts";
import { lang } from "../strings.ts";

export const t = translator(catalogue, lang);
