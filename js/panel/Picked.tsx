// The head of the request box: what was picked, and where it is written.
import type { Pick } from "../wire.gen.ts";
import { fail, setAll } from "./box.ts";
import { IconButton, icons } from "./later-controls.tsx";
import { call } from "./daemon.ts";
import { draft } from "./draft.ts";
import { Tabs } from "./edit/tabs.tsx";
import { t } from "./later-strings.ts";
import { state } from "./state.ts";
import { baseName, lang } from "./strings.ts";
import { requireVisible } from "./require-visible.ts";

const roles = {
  written: t("details.written"),
  defined: t("details.defined"),
  inside: t("details.inside"),
  candidate: t("details.candidate"),
};

function PlaceLink({ pick, element, spot, short }: { pick: Pick; element: number; spot: number; short?: boolean }) {
  const { file, line } = pick.listed[element]![spot]!.place;
  const suffix = line ? `:${line}` : "";
  const open = () => requireVisible().then(() => call("open", { pickId: pick.id, element, spot }));
  return (
    <button class="place" title={t("details.open", file + suffix)} onClick={() => open().catch(fail)}>
      <span class="cut">{short ? baseName(file) : file}</span>
      {suffix}
    </button>
  );
}

export function Heading({ open, onToggle, onScope }: { open: boolean; onToggle(): void; onScope(): void }) {
  const { pick } = state;
  const { all } = draft;
  const summary = pick?.summaries[0];
  if (!pick || !summary) {
    return (
      <header>
        <div class="what">{!state.problem && <span class="tag pending" />}</div>
        <Tabs key="tabs" />
      </header>
    );
  }
  const several = pick.summaries.length > 1;
  const instance = pick.summaries.find((each) => each.instance)?.instance;
  return (
    <header>
      <div class="what">
        <b class="tag cut">{several ? t("details.elements", pick.summaries.length) : `<${summary.name}>`}</b>
        {!several &&
          (summary.spots?.[0]?.role === "written" ? (
            <PlaceLink pick={pick} element={0} spot={0} short />
          ) : (
            <span class="dim cut">{t("details.noPlace")}</span>
          ))}
        <IconButton icon={icons.down} label={t("details.places")} aria-expanded={open} onClick={onToggle} />
      </div>
      {instance && !draft.editing && (
        <div class="scope" role="group" aria-label={t("details.scope")} onClick={onScope}>
          <button
            aria-pressed={all === false}
            title={several ? undefined : t("details.which", instance.index, instance.count)}
            onClick={() => setAll(false)}
          >
            {several ? t("details.onlyThese") : t("details.onlyThis")}
          </button>
          <button aria-pressed={!!all} onClick={() => setAll(true)}>
            {several ? t("details.allAlike") : t("details.all", instance.count)}
          </button>
        </div>
      )}
      <Tabs key="tabs" />
    </header>
  );
}

export function Places({ pick }: { pick: Pick }) {
  return (
    <div class="places">
      {pick.summaries.map(({ name, unknown }, element) => (
        <div key={element}>
          {pick.summaries.length > 1 && <b class="tag">{`<${name}>`}</b>}
          {unknown && <p class="dim">{unknown[lang]}</p>}
          {pick.listed[element]!.map(({ role, place, key }, spot) => (
            <div class="spot" key={spot}>
              <span class="dim cut">
                {roles[role]} {role === "inside" && place.tag && <code>{`<${place.tag}${key ? ` ${key}` : ""}>`}</code>}
              </span>
              <PlaceLink pick={pick} element={element} spot={spot} />
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
