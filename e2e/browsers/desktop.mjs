// A browser's window on a screen of its own, worked with the pointer and the keyboard.
import path from "node:path";
import { artifacts, until, writeFiles } from "../harness/sandbox.mjs";
import { drivers } from "./drivers.mjs";
import { SCREEN, startScreen } from "./screen.mjs";

export const BROWSERS = Object.keys(drivers);

/** Runs in a page. `within` is "picker" for the picker's own nodes. */
function look({ selector, text = "", within }) {
  const root = within === "picker" ? document.querySelector("aponta-picker").shadowRoot : document;
  const says = (one) => `${one.textContent} ${one.ariaLabel}`.includes(text);
  const element = [...root.querySelectorAll(selector)].find((one) => says(one) && one.checkVisibility());
  if (!element) return undefined;
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height, text: element.textContent, value: element.value };
}

export async function openDesktop(box, name) {
  const screen = await startScreen(box);
  const driver = await drivers[name](box, screen.env);
  const runner = (inPanel) => async (code, argument) => {
    const call = `async () => JSON.stringify([await (${code})(${JSON.stringify(argument)})])`;
    return JSON.parse(await driver.run(call, inPanel))[0];
  };
  const [evaluate, inPanel] = [runner(false), runner(true)];
  const viewport = await findViewport(screen, driver, evaluate);

  /** The box, text and value of a node that is displayed. A query is `{ selector, text, within }`. */
  async function peek(query) {
    if (query.within !== "panel") return evaluate(look, query);
    const found = await inPanel(look, query);
    const frame = await evaluate(look, { selector: "iframe", within: "picker" });
    return found && frame && { ...found, x: found.x + frame.x, y: found.y + frame.y };
  }
  const find = (query) => until(JSON.stringify(query), () => peek(query), 20_000);

  /** The words that move the pointer to the middle of a node, or to `position` from its corner. */
  async function reach(query, position) {
    const { x, y, width, height } = await find(query);
    const point = [x + (position?.x ?? width / 2) + viewport.x, y + (position?.y ?? height / 2) + viewport.y];
    return ["mousemove", ...point.map(Math.round)];
  }

  /** A page that has loaded may take no input until it has been painted. */
  async function goto(url) {
    await driver.goto(url);
    await evaluate(() => addEventListener("pointermove", ({ x }) => (window.pointerX = x), true));
    await until("the page to take input", async () => {
      await screen.act("mousemove", 3, viewport.y + 3, "mousemove", 2, viewport.y + 2);
      return evaluate(() => window.pointerX > 0);
    });
    await screen.act("mousemove", 1, viewport.y + 1);
    await until("the pointer to come to rest", () => evaluate(() => window.pointerX === 1));
  }

  return {
    name,
    version: driver.version,
    viewport,
    viewportSize: () => ({ width: viewport.width, height: viewport.height }),
    goto,
    act: screen.act,
    evaluate,
    inPanel,
    peek,
    find,
    reach,
    gone: (query) => until(`no ${JSON.stringify(query)}`, async () => !(await peek(query)), 20_000),
    moveTo: async (query, position) => screen.act(...(await reach(query, position))),
    click: async (query, position) => screen.act(...(await reach(query, position)), "click", 1),
    altClick: async (query, position) =>
      screen.act(...(await reach(query, position)), "keydown", "alt", "click", 1, "keyup", "alt"),
    press: (...keys) => screen.act("key", ...keys),
    type: (text) => screen.act("type", "--delay", 40, text),
    screenshot: () => screen.photograph(viewport),
    /** Leaves a picture of the whole window in e2e/.artifacts/browsers. */
    keep: (title) => writeFiles(path.join(artifacts, "browsers", name), { [`${title}.png`]: screen.photograph() }),
  };
}

/** Gives the window the screen and the keyboard, as a window manager would, and finds where it shows pages. */
async function findViewport(screen, driver, evaluate) {
  await driver.goto("data:text/html,<title>Ready</title><script>onmousemove=({x,y})=>window.pointer={x,y}</script>");
  const middle = { x: SCREEN.width / 2, y: SCREEN.height / 2 };
  const fill = ["windowmove", 0, 0, "windowsize", SCREEN.width, SCREEN.height, "windowfocus"];
  const measure = () =>
    document.hasFocus() && window.pointer?.x > 100 && { ...window.pointer, innerWidth, innerHeight };
  const { x, y, innerWidth, innerHeight } = await until(
    "the window to take the screen and the keyboard",
    async () => {
      await screen.act("search", "--onlyvisible", "--class", "firefox|MiniBrowser", ...fill);
      await screen.act("mousemove", 0, middle.y, "mousemove", middle.x, middle.y, "click", 1);
      const found = await evaluate(measure);
      return found.innerWidth === SCREEN.width && found;
    },
    20_000,
  );
  return { x: middle.x - x, y: middle.y - y, width: innerWidth, height: innerHeight };
}
