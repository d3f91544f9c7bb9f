// What only pi does, on its real TUI.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { cancelDuringRetry, typeIntoOurTurn } from "./turns.mjs";
import { explained, openProject, typePrompt } from "./user.mjs";
import { gate } from "../harness/model.mjs";
import { pi, startPi } from "../harness/pi.mjs";
import { until } from "../harness/sandbox.mjs";

const files = {
  "crlf.txt": "\ufeffum\r\ndois\r\ntrês\r\n",
  ".pi/settings.json": JSON.stringify({ retry: { enabled: true, baseDelayMs: 60_000 } }),
};

test("with the extension", async (t) => {
  const { box, root, cli, file } = openProject(t, files);
  const { model, terminal } = await startPi(box, root);

  await t.test("an edit of several places explains its change, and a failed one changes nothing", async () => {
    const edits = [
      { oldText: "um", newText: "1" },
      { oldText: "três", newText: "3" },
    ];
    model.on("edit them all", [
      { edit: file("crlf.txt"), from: "not there", to: "fails" },
      {
        together: [
          { tool: "edit", input: { path: "crlf.txt", edits } },
          { write: "~/../loja ação/new/added.txt", content: "new\n" },
        ],
      },
    ]);
    const request = await cli.request(await cli.send("edit them all", "--wait"));
    assert.deepEqual(explained(request), { "crlf.txt": true, "new/added.txt": true });
  });

  await t.test("a cancel during a command is not a failure", async () => {
    model.on("run for ever", [{ shell: "sleep 600" }]);
    const id = await cli.send("run for ever");
    await cli.mentions(id, /sleep 600/);
    assert.equal((await box.aponta(root, ["cancel", id])).code, 0);
    await cli.reaches("cancelled", id);
  });

  await t.test("a retried error shows, and a cancel during the wait is not success", () =>
    cancelDuringRetry({ box, root, cli, model }),
  );

  await t.test("words that the user types into our turn put its changes in doubt", () =>
    typeIntoOurTurn({ root, cli, model, terminal }, /Steering: and mine too/),
  );

  await t.test("a headless run beside it is not listed", async () => {
    const finish = gate();
    model.on("work unseen", [{ say: "Finished.", after: finish }]);
    const headless = box.run(pi.program, ["--approve", "--print", "work unseen"], { cwd: root, env: pi.env });
    await until("the model's call", () => model.turns("work unseen").length);
    await cli.lists(1);
    finish.open();
    assert.equal((await headless).out, "Finished.\n");
  });

  await t.test("/new cancels a running request, and is another conversation", async () => {
    const [before] = await cli.lists(1);
    model.on("be left behind", [{ say: "Never said.", after: gate() }]);
    const id = await cli.send("be left behind");
    await cli.reaches("working", id);
    await typePrompt(terminal, "/new");
    await cli.reaches("cancelled", id);
    await until("the new conversation", async () => (await cli.lists(1))[0].id !== before.id);
    await cli.send("in the new one", "--wait");
    assert.doesNotMatch(JSON.stringify(model.turns("in the new one")[0].body), /edit them all/);
  });
});

test("the link does not go through the user's proxy", async (t) => {
  const { box, root, cli } = openProject(t, files);
  let connections = 0;
  const proxy = createServer((socket) => socket.destroy(void connections++)).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  box.defer(() => proxy.close());
  await startPi(box, root, { env: { HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` } });
  await cli.lists(1);
  assert.equal(connections, 0);
});

test("a pi that cannot be reached is listed with the remedy", async (t) => {
  const { box, root, cli } = openProject(t, files);
  const { terminal } = await startPi(box, root, { plugin: false });
  await cli.listsProblem(/lacks aponta's plugin. Run `aponta init`/);
  terminal.kill();
  await startPi(box, root, { trusted: false });
  await cli.listsProblem(/trust that folder/);
});
