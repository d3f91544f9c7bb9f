// The real Gemini CLI as an MCP client of `aponta mcp`, talking to the scripted model.
import path from "node:path";
import { sendEvents, startModel } from "./model.mjs";
import { binary, until, writeFiles } from "./sandbox.mjs";
import { openTerminal } from "./terminal.mjs";

function partOf(step) {
  if (step.edit) {
    const args = { file_path: step.edit, instruction: "Edit", old_string: step.from, new_string: step.to };
    return { functionCall: { name: "replace", args } };
  }
  return step.tool ? { functionCall: { name: step.tool, args: step.input ?? {} } } : { text: step.say };
}

const generateContent = {
  parse(url, body) {
    if (!url.includes(":streamGenerateContent") || !body.tools?.length) return undefined;
    const parts = body.contents.filter(({ role }) => role === "user").flatMap((content) => content.parts);
    const last = parts.findLastIndex((part) => part.text);
    const results = parts.slice(last + 1).map((part) => part.functionResponse.response);
    return { prompt: parts[last].text, step: results.length, results };
  },
  reply(response, step) {
    const part = step ? partOf(step) : { text: "{}" };
    const answer = { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] };
    if (step) return sendEvents(response, [answer]);
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer));
  },
};

const settings = {
  security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
  model: { name: "gemini-2.5-flash" },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  tools: { useRipgrep: false },
  mcpServers: { aponta: { command: binary, args: ["mcp"], trust: true } },
};

/** Opens Gemini CLI in `cwd`. Our tools are named `mcp_aponta_<tool>`. */
export async function startGemini(box, cwd) {
  const model = await startModel(box, generateContent);
  writeFiles(path.join(box.home, ".gemini"), { "settings.json": JSON.stringify(settings) });
  const env = { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: model.url };
  const terminal = openTerminal(box, ["gemini", "--approval-mode", "auto_edit"], { cwd, env });
  await terminal.shows("Type your message");
  await terminal.shows("1 MCP server");

  /** Sends `words` to a model that then takes `steps`, and returns a function that awaits a step's result. */
  async function ask(words, steps) {
    model.on(words, steps);
    terminal.type(words);
    await terminal.shows(words);
    // An Enter that closely follows other keys is taken for part of a paste.
    await until("the prompt to be sent", () => model.turns(words).length || terminal.press("Enter"));
    return (index) =>
      until(`result ${index} of "${words}"`, () =>
        JSON.stringify(model.calls.findLast(({ prompt }) => prompt.includes(words)).results[index]),
      );
  }

  return { model, terminal, ask };
}
