// The body of a card whose request waits with us, or is with an agent.
import { useState } from "preact/hooks";
import type { Card } from "../../wire.gen.ts";
import { call } from "../daemon.ts";
import { toClipboard } from "../send.ts";
import { state } from "../state.ts";
import { Targets } from "../Targets.tsx";
import type { Action } from "./action.ts";
import { AgainButtons } from "./Again.tsx";
import { Correction, isCorrecting, startCorrection } from "./fields.tsx";
import { PutBackButton } from "./Review.tsx";
import { stepName, t } from "./words.ts";

export interface BodyProps {
  request: Card;
  action: Action;
}

export function Waiting({ request, action }: BodyProps) {
  const { id, target, actions, needsTarget } = request;
  const [moving, setMoving] = useState(false);
  async function move(to: string) {
    await call("amend", { id, to });
    // Moving one request away from a conversation that is still there says nothing about the next request.
    if (needsTarget) await call("choose", { origin: state.origin, to });
    setMoving(false);
  }
  const copy = (visible: Promise<void>) => toClipboard(visible.then(() => call("copyWaiting", { id })));
  const listed = (needsTarget || moving) && !!state.view?.conversations.length;

  if (isCorrecting(request)) return <Correction request={request} action={action} />;
  return (
    <>
      {listed && <Targets chosen={target?.id} onChoose={(to) => action.on(() => move(to))()} />}
      <div class="actions">
        {actions.includes("go-ahead") && (
          <button class="primary" title={t("card.goAheadHint")} onClick={action.on(() => call("release", { id }))}>
            {t("card.goAhead")}
          </button>
        )}
        {actions.includes("edit") && <button onClick={() => startCorrection(request)}>{t("card.edit")}</button>}
        <PutBackButton request={request} action={action} />
        {actions.includes("move") && !needsTarget && (
          <button aria-expanded={moving} title={t("card.moveHint")} onClick={() => setMoving(!moving)}>
            {t("card.move")}
          </button>
        )}
        {actions.includes("copy") && <button onClick={action.early(copy)}>{t("card.copy")}</button>}
        {actions.includes("remove") && (
          <button onClick={action.on(() => call("cancel", { id }))}>{t("card.remove")}</button>
        )}
      </div>
    </>
  );
}

const SHOWN_STEPS = 3;

export function Running({ request, action }: BodyProps) {
  const { id, outcome, actions } = request;
  const steps = request.steps?.filter(({ detail }) => detail).slice(-SHOWN_STEPS) ?? [];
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
      {outcome === "with-agent" && <p class="why">{t("card.promptsUnseen")}</p>}
      {actions.includes("dismiss") && (
        <div class="actions">
          <AgainButtons request={request} action={action} />
          {actions.includes("cancel") ? (
            <button onClick={action.on(() => call("cancel", { id }))}>{t("card.cancel")}</button>
          ) : (
            <span class="dim">{outcome === "unconfirmed" ? t("card.dismissFirst") : t("card.cannotCancel")}</span>
          )}
          <button class="plain" title={t("card.dismissHint")} onClick={action.on(() => call("dismiss", { id }))}>
            {t("card.dismiss")}
          </button>
        </div>
      )}
    </>
  );
}
