import catalogue from "../../internal/text/catalogue/details.json";
import { translator } from "../text.ts";
import { lang } from "./strings.ts";

/** The words of the request box's parts that load with the first pick. */
export const t = translator(catalogue, lang);
