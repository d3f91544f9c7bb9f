import { useState } from "react";
import { createPortal } from "react-dom";
import { createRoot } from "react-dom/client";
import "./awkward.css";

window.heard = [];
for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "focusout", "submit"]) {
  document.addEventListener(type, () => window.heard.push(type), true);
}

function Shadowed() {
  const [root, setRoot] = useState();
  return (
    <div ref={(node) => void (node && setRoot(node.shadowRoot ?? node.attachShadow({ mode: "open" })))}>
      {root && createPortal(<button>In a shadow root</button>, root)}
    </div>
  );
}

function ScriptedMenu() {
  const [open, setOpen] = useState(false);
  return (
    <div onMouseEnter={() => setOpen(true)} onMouseLeave={() => setOpen(false)}>
      <span>Scripted menu</span>
      {open && <p>Scripted item</p>}
    </div>
  );
}

function Awkward() {
  return (
    <main>
      <button disabled>Disabled</button>
      <div>
        <a className="ghost" href="/away">Untouchable</a>
      </div>
      <div className="search">
        <input aria-label="Search" />
        <i>icon</i>
      </div>
      <a href="/away">A link</a>
      <svg width="120" height="60">
        <rect x="10" y="10" width="30" height="40" />
      </svg>
      <svg id="icon" width="24" height="24">
        <circle cx="12" cy="12" r="10" />
      </svg>
      <Shadowed />
      <iframe title="Inner page" src="/framed.html" />
      <div className="turned">
        <em>Turned</em>
      </div>
      <div className="scroller">
        {["one", "two", "three", "four"].map((word) => (
          <p key={word}>Row {word}</p>
        ))}
      </div>
      <div className="hover">
        <span>Hover menu</span>
        <ul>
          <li>Hover item</li>
        </ul>
      </div>
      <ScriptedMenu />
      <button onClick={() => document.querySelector("#native").showModal()}>Open native</button>
      <dialog id="native">
        <h2>Native title</h2>
        <button>Native button</button>
      </dialog>
      <button popoverTarget="tip">Open popover</button>
      <div id="tip" popover="auto">
        <strong>Popover text</strong>
      </div>
      <div className="model">
        <u>Left</u>
        <s>Middle</s>
        <q>Right</q>
      </div>
      <div className="dots">
        {Array.from({ length: 21 }, (_, index) => (
          <b key={index} />
        ))}
      </div>
      <iframe title="Foreign page" sandbox="" srcDoc="Another origin" />
      {createPortal(<mark>In a portal</mark>, document.body)}
      <div className="toasts" />
    </main>
  );
}

createRoot(document.getElementById("root")).render(<Awkward />);
