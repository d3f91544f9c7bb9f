import { joined, particulars } from "./cards/words.ts";
import { formatted, Icon } from "./controls.tsx";
import { icons } from "./later-controls.tsx";
import { t } from "./later-strings.ts";
import { state, statusOf } from "./state.ts";
import { agentName, baseName, lang } from "./strings.ts";

const statusNames = {
  idle: t("details.idle"),
  busy: t("details.busy"),
  "needs-you": t("details.needsYou"),
  unreachable: t("details.outOfReach"),
};

function folder(cwd: string) {
  const [path, root] = [cwd, state.view!.root].map((name) => name.replaceAll("\\", "/")) as [string, string];
  return `${path}/`.startsWith(`${root}/`) ? baseName(root) + path.slice(root.length) : cwd;
}

export const chosenTarget = () => state.view?.conversations.find(({ id }) => id === state.view!.target);

/** Names the conversation that would get what is sent, and opens the list. */
export function TargetButton({ mustChoose, open, onToggle }: { mustChoose: boolean; open: boolean; onToggle(): void }) {
  const target = chosenTarget();
  return (
    <button class="target" aria-expanded={open} onClick={onToggle}>
      <i class="dot" data-status={target && statusOf(target)} />
      <span class="cut">
        {target ? <b>{agentName(target.agent)}</b> : mustChoose ? t("details.choose") : t("details.noAgent")}
        {target && ` ${target.name}`}
      </span>
      <Icon path={icons.down} />
    </button>
  );
}

/** The open conversations, live. One that cannot be reached says why, and what to do. */
export function Targets({ chosen, onChoose }: { chosen?: string; onChoose(id: string): void }) {
  const { conversations = [], root = "" } = state.view ?? {};
  if (conversations.length === 0) return <p class="note">{t("details.noneOpen", root)}</p>;
  return (
    <ul class="targets" aria-label={t("details.conversations")}>
      {conversations.map((conversation) => {
        const { id, agent, name, cwd, problem, started, lastPrompt } = conversation;
        return (
          <li key={id}>
            <button aria-pressed={id === chosen} disabled={!!problem} title={cwd} onClick={() => onChoose(id)}>
              <i class="dot" data-status={statusOf(conversation)} />
              <span class="lines">
                <span class="cut">
                  <b>{agentName(agent)}</b> {name}
                </span>
                <span class="cut dim">
                  {joined(statusNames[statusOf(conversation)], folder(cwd), particulars({ started }))}
                </span>
                {lastPrompt && <span class="cut dim">{particulars({ lastPrompt })}</span>}
              </span>
              {id === chosen && <Icon path={icons.check} />}
            </button>
            {problem && <p class="remedy">{formatted(problem[lang])}</p>}
          </li>
        );
      })}
    </ul>
  );
}
