import { config } from "./config.ts";

const DEFAULT = "Alt+A";
const FORM = /^((alt|option|ctrl|control|meta|cmd|shift)\+)*([!-~]|f\d\d?|space)$/i;

function parse(label = DEFAULT) {
  if (!FORM.test(label)) {
    void import("./notice.ts").then((module) => module.warnOfShortcut());
    label = DEFAULT;
  }
  const key = FORM.exec(label)![3]!.toLowerCase().replace("space", " ");
  const matches = (event: KeyboardEvent) =>
    event.altKey === /alt|option/i.test(label) &&
    event.ctrlKey === /ctrl|control/i.test(label) &&
    event.metaKey === /meta|cmd/i.test(label) &&
    event.shiftKey === /shift/i.test(label) &&
    keyOf(event) === key;
  return { label, matches };
}

/**
 * The letter on the key in the user's layout. Where that is not Latin (Cyrillic, or Option+A on a Mac), only
 * `keyCode` gives the Latin letter that the system uses for shortcuts; `code` would be wrong on Dvorak.
 */
function keyOf({ key, keyCode, code }: KeyboardEvent): string {
  if (/^([a-z ]|F\d+)$/i.test(key)) return key.toLowerCase();
  const latin = String.fromCharCode(keyCode);
  if (/[A-Z\d]/.test(latin)) return latin.toLowerCase();
  return /^[!-~]$/.test(key) ? key : code.replace("Key", "").toLowerCase();
}

let parsed: ReturnType<typeof parse> | undefined;

export const shortcut = () => (parsed ??= parse(config.shortcut));
