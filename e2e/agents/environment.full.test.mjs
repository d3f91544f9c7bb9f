// Whose key the courier uses, when a dev server has loaded the app's `.env` files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cliFor } from "./user.mjs";
import { nextRow } from "../frameworks/rows.mjs";
import { createRow, startRow } from "../frameworks/suite.mjs";
import { commandOf, createApp, outputOf, startServer } from "../harness/app.mjs";
import { anthropic, claudeEnv, scriptCourier, startClaude, useUnknownProtocol } from "../harness/claude.mjs";
import { startModel } from "../harness/model.mjs";
import { createSandbox, until, writeFiles } from "../harness/sandbox.mjs";

const appsKey = "sk-ant-dummy-key-of-the-app";
const usersKey = "sk-ant-dummy-key-of-the-user";
const login = "dummy-token-of-a-subscription";
const envFile = `ANTHROPIC_API_KEY=${appsKey}\nDATABASE_URL=postgres://localhost/shop\n`;

/** Opens a conversation that only a courier reaches, for a user who is signed in and exports no key. */
async function openConversation(box, root) {
  const credentials = [];
  const model = await startModel(box, {
    ...anthropic,
    reply(response, step, body) {
      const { headers } = response.req;
      if (step?.tool === "SendMessage") credentials.push(headers["x-api-key"] ?? headers.authorization);
      anthropic.reply(response, step, body);
    },
  });
  scriptCourier(model);
  const claude = await startClaude(box, root, { model });
  Object.assign(box.env, claudeEnv(model), { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: login });

  /** Sends a request through the daemon that this dev server starts, and resolves to the courier's credential. */
  return async function credentialUnder(starting) {
    const { child } = await starting;
    await until(
      () => `the daemon to start:\n${outputOf(child)}`,
      () => /Found .*\(claude\)/.test(outputOf(child)),
    );
    await useUnknownProtocol(claude);
    await cliFor(box, root).send("make it green", "--wait");
    await child.stop();
    await box.aponta(root, ["stop"]);
    assert.equal(credentials.length, 1);
    return credentials.pop();
  };
}

test("under Next", async (t) => {
  const box = createSandbox(t);
  const config = 'import { withAponta } from "aponta/next"; export default withAponta({});';
  const row = nextRow("Next", { files: { "next.config.mjs": config } });
  const root = createRow(box, row);
  writeFiles(root, { ".env.local": envFile });
  const credentialUnder = await openConversation(box, root);
  const start = (env) => startRow(box, { ...row, env }, root);

  await t.test("the app's key is not used", async () => {
    assert.equal(await credentialUnder(start()), `Bearer ${login}`);
  });

  await t.test("an exported key stays", async () => {
    assert.equal(await credentialUnder(start({ ANTHROPIC_API_KEY: usersKey })), usersKey);
  });

  await t.test("an exported key stays, although the app has the same", async () => {
    assert.equal(await credentialUnder(start({ ANTHROPIC_API_KEY: appsKey })), appsKey);
  });
});

test("under Vite, the app's key is not used although a wrapper has loaded it", async (t) => {
  const box = createSandbox(t);
  const root = createApp(box, { files: { ".env": envFile } });
  const credentialUnder = await openConversation(box, root);
  const starting = startServer(box, root, ["--env-file=.env", commandOf(root, "vite")]);
  assert.equal(await credentialUnder(starting), `Bearer ${login}`);
});
