// The switch that lets the agent look, and the looks that it has taken.
import type { PastLook } from "../../wire.gen.ts";
import { useAction } from "../cards/action.ts";
import { joined } from "../cards/words.ts";
import { Icon, Problem } from "../controls.tsx";
import { draft, edit } from "../draft.ts";
import { icons } from "../later-controls.tsx";
import { state } from "../state.ts";
import { t } from "./words.ts";

/** Outside the history, the panel shows the switch for as long as it is on, and any look for a moment. */
export const areLooksShown = () => state.mode === "history" || !!draft.letsAgentLook || !!state.view?.looks;

export function Looks() {
  const action = useAction();
  const isOn = !!draft.letsAgentLook;
  const looks = state.view?.looks ?? [];
  // Switching off needs no proof that the panel is in view.
  const toggle = isOn ? () => edit({ letsAgentLook: false }) : action.on(async () => edit({ letsAgentLook: true }));
  return (
    <section class="looks" aria-label={t("looks.title")}>
      {(isOn || state.mode === "history") && (
        <button role="switch" aria-checked={isOn} title={t("looks.hint")} onClick={toggle}>
          <Icon path={icons.eye} />
          {t("looks.switch")}
          <i class="toggle" />
        </button>
      )}
      <div role="log">
        {looks.slice(state.mode === "history" ? 0 : -2).map((look) => (
          <Look key={look.at} look={look} />
        ))}
      </div>
      <Problem>{action.problem}</Problem>
    </section>
  );
}

function Look({ look: { at, target, picture } }: { look: PastLook }) {
  return (
    <p class="dim">
      <span class="cut">
        {joined(target ? t("looks.at", target) : t("looks.atPage"), picture ? t("looks.picture") : "")}
      </span>
      <time>{new Date(at).toLocaleTimeString(document.documentElement.lang)}</time>
    </p>
  );
}
