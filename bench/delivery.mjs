// From submitting a request until the model receives it, beside the bare socket and the usual routes. The agents are
// real, and the model answers at once. Routes take turns, so that a busy moment does not fall on one of them.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { claudeEnv, scriptCourier, startClaude } from "../e2e/harness/claude.mjs";
import { startCodex } from "../e2e/harness/codex.mjs";
import { daemonOf } from "../e2e/harness/daemon.mjs";
import { startOpencode } from "../e2e/harness/opencode.mjs";
import { createSandbox, until } from "../e2e/harness/sandbox.mjs";
import { pluginAgents, startWithBarePlugin } from "./delivery-plugins.mjs";
import { median } from "./median.mjs";

const rounds = 11;
let box;
const component = (index) => `export const Card${index} = () => (\n  <button>Buy ${index}</button>\n);\n`.repeat(20);
const sources = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`src/part${Math.floor(i / 20)}/Card${i}.tsx`, component(i)]),
  );

/** Runs a measurement in a home of its own, and ends its agents before the next one. */
async function inSandbox(measure) {
  let cleanUp;
  box = createSandbox({ after: (all) => (cleanUp = all) });
  try {
    return await measure();
  } finally {
    await cleanUp();
  }
}

/** The daemon's control calls, made as a panel makes its own: over HTTP, with no process to start. */
async function controlOf(root) {
  await box.list(root, "agents");
  return daemonOf(box, root).call;
}

/** A route is `{ model, send(words) }`; `send` may resolve to a function that waits for the turn's end. */
async function compare(routes, restMs = 250) {
  const times = Object.fromEntries(Object.keys(routes).map((name) => [name, []]));
  for (let round = -1; round < rounds; round++) {
    for (const [name, { model, send }] of Object.entries(routes)) {
      const words = `request ${randomUUID()}`;
      const began = performance.now();
      const finished = await send(words);
      const call = await until(name, () =>
        model.turns(words).find(({ prompt }) => !prompt.startsWith("Call SendMessage")),
      );
      if (round >= 0) times[name].push(call.at - began);
      await finished?.();
      // The agent draws and saves the turn for a moment after it ends.
      await pause(restMs);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

function ours(root, control, { model }, to) {
  const at = { file: "src/part0/Card0.tsx", line: 2, column: 3 };
  async function send(text) {
    const { id } = await control("submit", { key: randomUUID(), lang: "en", text, to, at });
    return () => box.reaches(root, "done", id);
  }
  return { model, send };
}

function bareSocket({ model, entry }) {
  const socket = entry().messagingSocketPath;
  const line = (content) =>
    `${JSON.stringify({ type: "user", priority: "later", message: { role: "user", content } })}\n`;
  return { model, send: (words) => void net.connect(socket).end(line(words)) };
}

async function mustRun(...command) {
  const { code, err } = await box.run(...command);
  if (code !== 0) throw new Error(`${command[0]}: ${err}`);
}

function courier({ model, entry }) {
  scriptCourier(model);
  const args = ["-p", "--tools", "SendMessage", "--allowedTools", "SendMessage"];
  const input = (message) =>
    `Call SendMessage once:\n${JSON.stringify({ to: entry().name, summary: "Request", message })}`;
  return { model, send: (words) => mustRun("claude", args, { env: claudeEnv(model), input: input(words) }) };
}

function codexQueue({ model, runCodex }, thread) {
  async function send(words) {
    const { code, err } = await runCodex("queue", "--thread", thread, `--message=${words}`);
    if (code !== 0) throw new Error(`codex queue: ${err}`);
  }
  return { model, send };
}

const idOf = async (root, agent) =>
  (await until(agent, async () => (await box.list(root, "agents")).find((one) => one.agent === agent && !one.problem)))
    .id;

async function measureRoutes(root) {
  const [claude, codex] = [await startClaude(box, root), await startCodex(box, root)];
  const control = await controlOf(root);
  const [claudeId, codexId] = [await idOf(root, "claude"), await idOf(root, "codex")];
  const toCodex = ours(root, control, codex, codexId);
  await (
    await toCodex.send("a first message, which gives the thread its file")
  )();
  const [rollout] = fs.globSync(".codex/sessions/**/rollout-*.jsonl", { cwd: box.home });
  return compare({
    bare: bareSocket(claude),
    ours: ours(root, control, claude, claudeId),
    courier: courier(claude),
    oursCodex: toCodex,
    queue: codexQueue(codex, rollout.match(/([\da-f-]{36})\.jsonl$/)[1]),
  });
}

async function measureListing(root) {
  const { terminal } = await startOpencode(box, root, { port: true });
  await idOf(root, "opencode");
  const others = box.start("bash", ["-c", "for _ in {1..500}; do sleep 600 & done; echo started; wait"]);
  await until("500 processes", () => others.out.includes("started"));
  const times = [];
  for (let round = 0; round < rounds; round++) {
    await pause(100);
    const began = performance.now();
    const listed = await box.list(root, "agents");
    times.push(performance.now() - began);
    if (listed.length !== 3) throw new Error(`Expected three conversations: ${JSON.stringify(listed)}`);
  }
  await others.stop();
  terminal.kill();
  return median(times);
}

async function measureLarge() {
  const root = box.project(sources(2000), { name: "large" });
  const claude = await startClaude(box, root);
  const control = await controlOf(root);
  const route = ours(root, control, claude, await idOf(root, "claude"));
  await (
    await route.send("a first message, which gives the conversation its transcript")
  )();
  const [transcript] = fs.globSync(`.claude/projects/*/${claude.entry().sessionId}.jsonl`, { cwd: box.home });
  const record = { type: "assistant", message: { content: [{ type: "text", text: "history ".repeat(250) }] } };
  fs.appendFileSync(path.join(box.home, transcript), `${JSON.stringify(record)}\n`.repeat(50_000));
  for (let open = 1; open < 20; open++) await startClaude(box, root, { model: claude.model });
  return compare({ bare: bareSocket(claude), ours: route });
}

async function measurePlugin(agent) {
  const root = box.project(sources(100));
  const bare = await startWithBarePlugin(box, root, agent);
  const control = await controlOf(root);
  const { id } = await until(agent.title, async () => (await box.list(root, "agents")).find((one) => !one.problem));
  // Ours goes first, as it begins the conversation. The longer rest keeps a turn's last work out of the next.
  return compare({ ours: ours(root, control, bare, id), bare }, 1000);
}

const table = {};
const row = (name, ms, figure = "", target = "", met = "") =>
  (table[name] = { ms: Math.round(ms), figure, target, met });
function overBare(name, { ours: ms, bare }) {
  row(name, ms, `${Math.round(ms - bare)} ms over the socket`, "at most 20 ms", ms - bare <= 20);
}

async function addClaudeAndCodex() {
  const root = box.project(sources(100), { name: "small" });
  const small = await measureRoutes(root);
  const listing = await measureListing(root);
  const large = await measureLarge();

  row("Claude Code: bare socket", small.bare);
  overBare("Claude Code: aponta", small);
  const [overCourier, overQueue] = [small.courier / small.ours, small.queue / small.oursCodex];
  row(
    "Claude Code: claude -p courier",
    small.courier,
    `aponta ${overCourier.toFixed(1)}x faster`,
    "at least 4x",
    overCourier >= 4,
  );
  row("Codex: aponta", small.oursCodex);
  row(
    "Codex: codex queue through npm",
    small.queue,
    `aponta ${overQueue.toFixed(1)}x faster`,
    "over 1x",
    overQueue > 1,
  );
  row("large: bare socket", large.bare);
  overBare("large: aponta", large);
  row("aponta agents, 500 other processes", listing, "", "under 50 ms", listing < 50);
}

async function addPlugin(agent) {
  const { ours: ms, bare } = await measurePlugin(agent);
  row(`${agent.title}: bare plugin`, bare);
  row(`${agent.title}: aponta`, ms, `${Math.round(ms - bare)} ms over it`, "at most 25 ms", ms - bare <= 25);
}

// With the argument "plugins", only the agents that load a plugin are measured.
if (process.argv[2] !== "plugins") await inSandbox(addClaudeAndCodex);
for (const agent of pluginAgents) await inSandbox(() => addPlugin(agent));
console.table(table);
console.log(`Medians of ${rounds}. "large" is 2,000 files, 20 open conversations and a 100 MB transcript.`);
