import { t } from "./later-strings.ts";
import { whyUnseen } from "./visible.ts";

/** Every action starts with this, so that a page cannot steer the user into one unseen. */
export async function requireVisible() {
  const why = await whyUnseen();
  if (why) throw new Error(why === "covered" ? t("details.covered") : t("details.typedUnseen"));
}
