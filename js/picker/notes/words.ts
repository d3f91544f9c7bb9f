import phrases from "../../../internal/text/catalogue/pins.json";
import { translator } from "../../text.ts";
import { lang } from "../config.ts";

export const t = translator(phrases, lang());
