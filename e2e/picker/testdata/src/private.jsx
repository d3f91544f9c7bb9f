import { useState } from "react";
import { createRoot } from "react-dom/client";

// Every planted value holds this word, which is assembled here so that the source cannot give it away.
const mark = window.mark ?? ["CAN", "ARY"].join("");
const planted = (where) => `${mark}-${where}`;
const token = `sk-live-${mark}9f8e7d6c5b4a`;

document.cookie = `sid=${planted("cookie")}`;
localStorage.setItem("saved", planted("local"));
sessionStorage.setItem("saved", planted("session"));

const Nothing = () => null;

function Form({ account }) {
  const [typed, setTyped] = useState("");
  const [earlier] = useState(planted("state"));
  const [held] = useState({ password: planted("state-key"), note: planted("state-note") });
  return (
    <form data-user={planted("attribute")} aria-valuetext={planted("aria")} data-count={[earlier, held].length}>
      <h1>Settings for {account.name}</h1>
      <input aria-label="Name" value={typed} onChange={(event) => setTyped(event.target.value)} />
      <input aria-label="Password" type="password" defaultValue={planted("password")} />
      <input type="hidden" value={planted("hidden")} />
      <textarea aria-label="Notes" defaultValue={planted("textarea")} />
      <select aria-label="Choice" defaultValue="b">
        <option value="a">None</option>
        <option value="b">{planted("option")}</option>
      </select>
      <div contentEditable suppressContentEditableWarning>
        <b>{planted("editor")}</b>
      </div>
      <Echo key={typed} words={typed} label={<b title={typed}>{typed}</b>} />
      <p>{new URLSearchParams(location.search).get("code")}</p>
      <p>{localStorage.getItem("saved")}</p>
      <p>{token}</p>
      <a href={`/next?ticket=${planted("href")}#${planted("fragment")}`}>Next</a>
      <Nothing key={typed + "!"} />
      <style>{`h1 { --note: "${typed}"; quotes: var(--note) var(--key) } form { --key: "${token}" }`}</style>
      <button type="button" onClick={() => fail(typed)}>
        Fail
      </button>
    </form>
  );
}

function Echo({ words }) {
  return (
    <p title={words} aria-label={words} style={{ fontFamily: `"${words}", monospace` }}>
      You typed {words}
    </p>
  );
}

function fail(typed) {
  for (const path of [typed, token, `${mark}@example.com`, `save?key=${planted("fetch")}`]) {
    fetch(`/api/${path}`, { method: "POST", body: planted("body") });
  }
  console.error("Saving %s failed at", typed, `/api/save?key=${planted("error-url")}`, { body: planted("object") });
  console.error(new Error(`Refused ${token} for ${document.cookie} at ${location.href}`));
}

createRoot(document.getElementById("root")).render(
  <Form
    account={{ name: "the shop", apiKey: planted("nested"), link: new URL(`http://localhost/?a=${planted("url")}`) }}
    password={planted("prop")}
    defaultValue={planted("default")}
    header={token}
  />,
);
