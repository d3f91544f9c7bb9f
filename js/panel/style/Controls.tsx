// Controls that fill the field with a step of the project's scale, and the element's classes.
import { useState } from "preact/hooks";
import { Icon } from "../controls.tsx";
import { type Look, nextStep, numberIn, PALETTES, type Scale, STEPPERS } from "./scales.ts";
import { t } from "./words.ts";

const LESS_ICON = "M4.5 8h7";
const MORE_ICON = "M4.5 8h7M8 4.5v7";
const REMOVE_ICON = "m5 5 6 6m0-6-6 6";

interface ControlProps {
  property: string;
  label: string;
  scale?: Scale;
  typed: string;
  onType(words: string): void;
}

/** The value that the field gives a control's property, if it is about that. */
function chosenIn({ property, scale, typed }: ControlProps): string | undefined {
  const [name, value] = typed.split(/:\s*/);
  const step = scale?.steps.find(({ words }) => words === typed.trim());
  return step?.value ?? (name === property && value ? value : undefined);
}

const FULL_RADIUS_PX = 5000;

function shortened(value: string) {
  const number = numberIn(value);
  if (number > FULL_RADIUS_PX) return "∞";
  return Number.isNaN(number) ? value : String(Math.round(number * 10) / 10);
}

const ARROWS: Record<string, 1 | -1> = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

function Stepper(props: ControlProps) {
  const { property, label, scale, onType } = props;
  const chosen = chosenIn(props);
  const value = chosen ?? scale?.present ?? "";
  const number = numberIn(value) || 0;
  function step(direction: 1 | -1) {
    const words = scale && nextStep(property, scale, number, direction);
    if (words) onType(words);
  }
  function keyDown(event: KeyboardEvent) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    step(ARROWS[event.key]!);
  }
  return (
    <div
      class="stepper"
      role="spinbutton"
      tabIndex={0}
      aria-label={label}
      aria-valuenow={number}
      aria-valuetext={value || undefined}
      data-chosen={!!chosen}
      onKeyDown={keyDown}
    >
      <span class="name">{label}</span>
      <span class="step" onClick={() => step(-1)}>
        <Icon path={LESS_ICON} />
      </span>
      <code>{shortened(value)}</code>
      <span class="step" onClick={() => step(1)}>
        <Icon path={MORE_ICON} />
      </span>
    </div>
  );
}

const isColour = (value: string) => /^(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)$/.test(value);

function Swatch({ colour }: { colour: string }) {
  return (
    <i class="swatch" style={{ "--colour": CSS.supports("color", colour) && !/url|var/i.test(colour) ? colour : "" }} />
  );
}

function Palette(props: ControlProps) {
  const { label, scale, typed, onType } = props;
  const steps = scale?.steps.filter(({ name, value }) => isColour(value) && !/inherit|current/i.test(name)) ?? [];
  const at = steps.findIndex(({ words }) => words === typed.trim());
  function keyDown(event: KeyboardEvent) {
    const across = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: COLUMNS, ArrowUp: -COLUMNS }[event.key];
    if (!across) return;
    event.preventDefault();
    const to = at < 0 ? 0 : Math.max(0, Math.min(steps.length - 1, at + across));
    if (steps[to]) onType(steps[to].words);
    (event.currentTarget as HTMLElement).children[to]?.scrollIntoView({ block: "nearest" });
  }
  if (!steps.length) return <p class="note">{t("style.noColours")}</p>;
  return (
    <div
      class="palette"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={at < 0 ? undefined : `colour-${at}`}
      onKeyDown={keyDown}
    >
      {steps.map(({ words, name, value }, index) => (
        <span
          key={words}
          id={`colour-${index}`}
          role="option"
          aria-label={name}
          title={name}
          aria-selected={index === at}
          onClick={() => onType(words)}
        >
          <Swatch colour={value} />
        </span>
      ))}
    </div>
  );
}

/** As in the style sheet. */
const COLUMNS = 14;

interface ControlsProps {
  look?: Look;
  typed: string;
  onType(words: string): void;
}

export function Controls({ look, typed, onType }: ControlsProps) {
  const [open, setOpen] = useState<string>();
  const propsOf = ([property, label]: (typeof STEPPERS)[number]): ControlProps => ({
    property,
    label: t(label),
    scale: look?.scales[property],
    typed,
    onType,
  });
  const palettes = PALETTES.map(propsOf);
  const opened = palettes.find(({ property }) => property === open);
  return (
    <div class="controls" aria-busy={!look}>
      {STEPPERS.map(propsOf).map((props) => (
        <Stepper key={props.property} {...props} />
      ))}
      {palettes.map((props) => (
        <button
          key={props.property}
          class="stepper"
          aria-expanded={props === opened}
          data-chosen={!!chosenIn(props)}
          onClick={() => setOpen(props === opened ? undefined : props.property)}
        >
          <span class="name">{props.label}</span>
          <Swatch colour={chosenIn(props) ?? props.scale?.present ?? ""} />
        </button>
      ))}
      {opened && <Palette {...opened} />}
    </div>
  );
}

interface ClassesProps {
  classes: string[];
  removed: string[];
  onToggle(name: string): void;
}

export function Classes({ classes, removed, onToggle }: ClassesProps) {
  if (!classes.length) return null;
  return (
    <div class="classes" role="group" aria-label={t("style.classes")}>
      {classes.map((name) => (
        <button
          key={name}
          aria-label={t("style.remove", name)}
          aria-pressed={removed.includes(name)}
          onClick={() => onToggle(name)}
        >
          <code>{name}</code>
          <Icon path={REMOVE_ICON} />
        </button>
      ))}
    </div>
  );
}
