// The message and the report that the agent would get.
import type { Submit } from "../wire.gen.ts";
import { call } from "./daemon.ts";
import { Image, useLoaded } from "./later-controls.tsx";
import { t } from "./later-strings.ts";

/** `about` is whatever else the message depends on. */
export function Preview({ body, about }: { body: Submit; about: unknown }) {
  const { value, error } = useLoaded(() => call("preview", body), [JSON.stringify([body, about])]);
  const screenshot = body.pictures?.find(({ kind }) => kind === "before");
  return (
    <section class="preview wide" tabIndex={0} aria-label={t("details.preview")}>
      <h2>{t("details.message")}</h2>
      <pre>{value?.message ?? error?.message}</pre>
      <h2>{t("details.report")}</h2>
      {screenshot && <Image picture={screenshot} label={t("details.screenshot")} />}
      <pre class="dim">{value?.report.slice(value.message.length).trim()}</pre>
    </section>
  );
}
