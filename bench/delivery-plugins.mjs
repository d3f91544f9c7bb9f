// Each agent's own route, to measure aponta against: a plugin that passes the lines of a socket straight to the call
// that aponta's plugin makes.
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { startCopilot } from "../e2e/harness/copilot.mjs";
import { installPlugin, startKilo, startOpencode } from "../e2e/harness/opencode.mjs";
import { startOpencode2 } from "../e2e/harness/opencode2.mjs";
import { startPi } from "../e2e/harness/pi.mjs";
import { until, writeFiles } from "../e2e/harness/sandbox.mjs";

const socketOf = (root) => `${root}.sock`;

const listen = (root) => `import net from "node:net";
const listen = (send) =>
  void net.createServer((peer) => peer.on("data", (data) => send(String(data)))).listen(${JSON.stringify(socketOf(root))});
`;

const forOpencode = `export default {
  id: "bare",
  tui: async ({ client, route }) =>
    listen((text) => client.session.promptAsync({ sessionID: route.current.params.sessionID, parts: [{ type: "text", text }] })),
  setup: ({ client, ui }) =>
    listen((text) => client.session.prompt({ sessionID: ui.router.current().sessionID, text, delivery: "queue" })),
};`;

const forPi = `export default (pi) => pi.on("session_start", () => listen((text) => pi.sendUserMessage(text)));`;

const forCopilot = `import { joinSession } from "@github/copilot-sdk/extension";
const session = await joinSession({});
listen((prompt) => session.send({ prompt }));`;

const listedBeside = (name, start) => (box, root) => {
  installPlugin(root, name);
  const config = path.join(root, `.${name}/tui.json`);
  const { plugin } = JSON.parse(fs.readFileSync(config, "utf8"));
  fs.writeFileSync(config, JSON.stringify({ plugin: [...plugin, "./bare.js"] }));
  return start(box, root, { plugin: false });
};

export const pluginAgents = [
  {
    title: "opencode 1",
    file: ".opencode/bare.js",
    source: forOpencode,
    start: listedBeside("opencode", startOpencode),
  },
  { title: "opencode 2", file: ".opencode/plugins/bare/tui.js", source: forOpencode, start: startOpencode2 },
  { title: "Kilo", file: ".kilo/bare.js", source: forOpencode, start: listedBeside("kilo", startKilo) },
  { title: "pi", file: ".pi/extensions/bare.js", source: forPi, start: startPi },
  { title: "Copilot CLI", file: ".github/extensions/bare/extension.mjs", source: forCopilot, start: startCopilot },
];

/** Opens the agent with both plugins, and resolves to the bare one's route. */
export async function startWithBarePlugin(box, root, { file, source, start }) {
  writeFiles(root, { [file]: listen(root) + source });
  const { model } = await start(box, root);
  await until("the bare plugin", () => fs.existsSync(socketOf(root)));
  const isIdle = async () => (await box.list(root, "agents"))[0].status === "idle";
  function send(words) {
    net.connect(socketOf(root)).end(words);
    return () => until("the turn's end", isIdle);
  }
  return { model, send };
}
