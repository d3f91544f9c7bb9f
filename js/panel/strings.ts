import catalogue from "../../internal/text/catalogue/panel.json";
import { langOf, translator } from "../text.ts";
import { agentNames } from "../wire.gen.ts";

export const lang = langOf(new URLSearchParams(location.search).get("lang") ?? navigator.language);
export const t = translator(catalogue, lang);

export const agentName = (agent: string) => agentNames[agent] ?? agent;
export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const reason = (error: unknown) => (error instanceof Error ? error.message : String(error));
