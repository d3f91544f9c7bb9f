// What will go with the request: the attached images, and the message and report that the agent would get.
import { IconButton, icons, Image, useLoaded } from "./later-controls.tsx";
import { call } from "./daemon.ts";
import { draft, editRequest, references } from "./draft.ts";
import { t } from "./later-strings.ts";
import { outgoing } from "./send.ts";
import { state } from "./state.ts";

export function Attachments() {
  const attached = references();
  if (!attached.length) return null;
  return (
    <ul class="attachments">
      {attached.map((picture, index) => (
        <li key={picture.hash}>
          <Image picture={picture} label={t("details.image", index + 1)} />
          <IconButton
            icon={icons.close}
            label={t("details.removeImage", index + 1)}
            onClick={() => editRequest({ pictures: draft.pictures?.filter((other) => other !== picture) })}
          />
        </li>
      ))}
    </ul>
  );
}

export function Preview() {
  const body = outgoing();
  const { value, error } = useLoaded(() => call("preview", body), [JSON.stringify([body, state.pick?.findings])]);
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
