// The body of a card whose request waits with us, or is with an agent.
import type { Request } from "../../wire.gen.ts";
import { call } from "../daemon.ts";
import { toClipboard } from "../draft.ts";
import { state } from "../state.ts";
import { Targets } from "../Targets.tsx";
import type { Action } from "./action.ts";
import { Correction, isCorrecting, startCorrection } from "./fields.tsx";
import { stepName, t } from "./words.ts";

export interface BodyProps {
  request: Request;
  action: Action;
}

export function Waiting({ request, action }: BodyProps) {
  const { id, target, paused } = request;
  const conversations = state.view?.conversations ?? [];
  const adrift = conversations.length > 0 && !conversations.some((open) => open.id === target?.id && !open.problem);
  const choose = (to: string) =>
    action.on(async () => {
      await call("amend", { id, to });
      await call("choose", { origin: state.origin, to });
    })();

  if (isCorrecting(request)) return <Correction request={request} action={action} />;
  return (
    <>
      {adrift && <Targets onChoose={choose} />}
      <div class="actions">
        {paused && (
          <button class="primary" onClick={action.on(() => call("release", { id }))}>
            {t("card.goAhead")}
          </button>
        )}
        <button onClick={() => startCorrection(request)}>{t("card.edit")}</button>
        <button onClick={action.early((visible) => toClipboard(visible.then(() => call("copyWaiting", { id }))))}>
          {t("card.copy")}
        </button>
        <button onClick={action.on(() => call("cancel", { id }))}>{t("card.remove")}</button>
      </div>
    </>
  );
}

const SHOWN_STEPS = 3;

export function Running({ request, action }: BodyProps) {
  const { id, target } = request;
  const steps = request.steps?.filter(({ detail }) => detail).slice(-SHOWN_STEPS) ?? [];
  const confirmed = request.state !== "unconfirmed";
  return (
    <>
      {steps.length > 0 && (
        <ol class="steps">
          {steps.map((step, index) => (
            <li key={index}>
              <span>{stepName(step)}</span>
              <code class="cut" title={step.detail}>
                {step.detail}
              </code>
            </li>
          ))}
        </ol>
      )}
      {request.state !== "claimed" && (
        <div class="actions">
          {confirmed &&
            (target?.canCancel ? (
              <button onClick={action.on(() => call("cancel", { id }))}>{t("card.cancel")}</button>
            ) : (
              <span class="dim">{t("card.cannotCancel")}</span>
            ))}
          <button class="plain" title={t("card.dismissHint")} onClick={action.on(() => call("dismiss", { id }))}>
            {t("card.dismiss")}
          </button>
        </div>
      )}
    </>
  );
}
