// The scripted model: the one part of these tests that is not real.
//
// A script is a list of steps, one for each call that the agent makes in a turn:
//   { read: path }   { edit: path, from, to }   { write: path, content }   { shell: command }
//   { tool: name, input }   { together: [tool steps] }   { say: words }   { error: httpStatus, headers }
// Paths are absolute. A step with `think: words` begins with that reasoning. One with `after: promise` is held until
// that promise settles.
//
// A dialect is one API's wire format:
//   parse(url, body) -> { prompt, step }, or undefined for a side request such as a title. `prompt` is
//     the text that started the turn, and `step` counts the tool results since.
//   reply(response, step, body) writes one step; for a side request, `step` is undefined.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** The calls that a step makes at once. */
export const callsOf = (step) => step.together ?? [step];

/** The step that follows a number of tool results. */
const stepAfter = (steps, results) => steps.flatMap((step) => callsOf(step).map(() => step))[results];

export async function startModel(box, dialect) {
  const scripts = [];
  const calls = [];

  async function answer(request, response) {
    const body = JSON.parse((await text(request)) || "{}");
    const call = dialect.parse(request.url, body);
    if (!call) return dialect.reply(response, undefined, body);
    calls.push({ ...call, body, at: performance.now() });
    const script = scripts.findLast(({ words }) => call.prompt.includes(words));
    const step = stepAfter(script?.steps ?? [], call.step) ?? { say: "Done." };
    await step.after;
    if (!step.error) return dialect.reply(response, step, body);
    response.writeHead(step.error, { "content-type": "application/json", ...step.headers });
    response.end(JSON.stringify({ type: "error", error: { type: "api_error", message: "scripted failure" } }));
  }

  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  box.defer(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    calls,
    /** Scripts the turns whose prompt holds `words`. Any other turn says "Done." */
    on: (words, steps) => void scripts.push({ words, steps }),
    /** The first call of each turn whose prompt holds `words`. */
    turns: (words) => calls.filter((call) => call.step === 0 && call.prompt.includes(words)),
  };
}

/** Makes `create(box)` run once for each box, for the model and the settings that its terminals share. */
export function oncePerBox(create) {
  const made = new WeakMap();
  return (box) => made.get(box) ?? made.set(box, create(box)).get(box);
}

/** A promise for a step's `after`, with an `open` method that lets the step go. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers();
  return Object.assign(promise, { open: resolve });
}

/** Writes server-sent events, naming each after its `type` if it has one. */
export function sendEvents(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events) {
    if (event.type) response.write(`event: ${event.type}\n`);
    response.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
  }
  response.end();
}
