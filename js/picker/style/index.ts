// Answers the Style tab about the selected element.
import type { Standing, StyleJob, StyleJobs, StyleToPicker } from "../../style-protocol.ts";
import type { StyleMeasured, StyleOption, StyleReach } from "../../wire.gen.ts";
import { cascadeOf, type Match } from "../capture/style/cascade.ts";
import { styleOf } from "../dom.ts";
import { post } from "../frame.ts";
import { state } from "../state.ts";
import { drawnFrom, kinOf } from "./kin.ts";
import { preview, unpreviewed } from "./preview.ts";
import { matchedBy, onWire, ranked, rulesFor } from "./rules.ts";
import { type Evaluate, evaluating, isSame, physicalLonghands, restingValue, type Values } from "./values.ts";

/** The rules of the last measurement, in the order in which they were reported. */
let reported: Match[] = [];

export async function hearStyle(message: StyleToPicker) {
  const [element] = state.selected;
  if (message.type === "style-preview") return element && preview(element, message.css, message.removed);
  let answer: unknown;
  try {
    answer = element && (await run(element, message));
  } finally {
    post({ type: "style-answer", serial: message.serial, answer });
  }
}

function run(element: Element, { job, asked }: StyleJob) {
  if (job === "look") return unpreviewed(() => evaluating(element, (evaluate) => look(element, asked, evaluate)));
  return job === "measure" ? measure(element, asked) : count(element, asked);
}

function look(element: Element, scales: StyleJobs["look"]["asked"], evaluate: Evaluate): StyleJobs["look"]["answer"] {
  const cascade = cascadeOf(element, rulesFor(element));
  const standings: Record<string, Standing> = {};
  for (const [property, steps] of Object.entries(scales)) {
    const [first] = physicalLonghands([property], element) as [string];
    const resting = restingValue(element, cascade, first, evaluate);
    standings[property] = {
      present: /^[\d.-]+(px)?$|\(/.test(resting) ? resting : styleOf(element).getPropertyValue(first),
      steps: steps.map(({ css }) => evaluate(css, [first])?.[first] ?? ""),
    };
  }
  return { classes: [...element.classList], standings };
}

async function measure(element: Element, { wanted, options }: StyleJobs["measure"]["asked"]): Promise<StyleMeasured> {
  const kin = await kinOf(element);
  const list = rulesFor(element);
  const cascade = cascadeOf(element, list);
  const longhands = physicalLonghands(wanted.properties ?? [], element);
  const measured = unpreviewed(() =>
    evaluating(element, (evaluate) => {
      const values = evaluate(wanted.css, longhands) ?? {};
      const isChanged = (name: string) => !isSame(restingValue(element, cascade, name, evaluate), values[name]);
      return { values, changed: longhands.filter(isChanged), fits: fitsAmong(options, values, element, evaluate) };
    }),
  );
  const rules = ranked(element, list, cascade, longhands);
  reported = rules.map(({ match }) => match);
  return {
    ...measured,
    classes: [...element.classList],
    rules: await Promise.all(rules.map((rule) => onWire(rule, element, kin))),
    reused: kin.ofTag.size > kin.ofUse.size,
  };
}

function fitsAmong(options: StyleOption[], wanted: Values, element: Element, evaluate: Evaluate) {
  const fits: Record<string, string[]> = {};
  for (const { name, css, properties } of options) {
    const longhands = physicalLonghands(properties ?? [], element);
    const values = longhands.every((longhand) => longhand in wanted) && evaluate(css, longhands);
    if (values && longhands.every((longhand) => isSame(values[longhand], wanted[longhand]))) fits[name] = longhands;
  }
  return fits;
}

async function count(element: Element, { rule, place, classes = [] }: StyleReach): Promise<number> {
  const match = rule === undefined ? undefined : reported[rule];
  const reached = match ? matchedBy(match, element) : drawnFrom(await kinOf(element), place);
  return reached.filter(({ classList }) => classes.every((name) => classList.contains(name))).length;
}
