// The running daemon of a project, found as the plugins find it.
import fs from "node:fs";
import path from "node:path";

/** Returns the daemon's address, its state folder `dir` and `call(name, body)`; undefined when there is none. */
export function daemonOf(box, root) {
  for (const file of fs.globSync(path.join(box.home, ".local/state/aponta/*/daemon.json"))) {
    const address = JSON.parse(fs.readFileSync(file, "utf8"));
    if (address.root !== root) continue;
    const call = async (name, body = {}) => {
      const response = await fetch(`http://127.0.0.1:${address.port}/control/${name}`, {
        method: "POST",
        headers: { authorization: `Bearer ${address.secret}`, "content-type": "application/json" },
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error(`${name}: ${await response.text()}`);
      return response.json();
    };
    return { ...address, dir: path.dirname(file), call };
  }
}
