import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { createRoot } from "react-dom/client";
import "./intent.css";

const icon = (d) => (
  <svg width="20" height="20">
    <path d={d} />
  </svg>
);
const [undoIcon, redoIcon, starIcon] = [icon("M0 0h20v20H0z"), icon("M0 0h20v20z"), icon("M0 0h20L0 20z")];

const Spinner = () => <progress />;
const spinner = <Spinner />;

const Button = ({ children, ...props }) => (
  <button {...props}>
    <span>{children}</span>
  </button>
);

const Hinted = (props) => (
  <>
    <button {...props} />
    {createPortal(<output>Its tooltip</output>, document.body)}
  </>
);

const Rating = ({ children }) => <figure>{children}</figure>;

const List = ({ name }) => (
  <div className="list" id={name}>
    {[1, 2, 3, 4, 5, 6, 7, 8].map((row) => (
      <p key={row}>{`${name} ${row}`}</p>
    ))}
  </div>
);

function Late() {
  const [words, setWords] = useState();
  useEffect(() => void fetch("/intent.html?late").then(() => setWords("Loaded late")), []);
  return <aside>{words && <mark>{words}</mark>}</aside>;
}

function Intent() {
  const [sheet, setSheet] = useState(false);
  return (
    <main>
      <div>
        <Button>Delete</Button>
        {["Oak", "Elm"].map((tree) => (
          <Button key={tree}>{tree}</Button>
        ))}
        <button aria-label="Undo" disabled>{undoIcon}</button>
        <button aria-label="Redo"><span>{redoIcon}</span></button>
        <button aria-label="Print"><svg aria-hidden="true" width="20" height="20" /></button>
        <Hinted>Share</Hinted>
        <div role="tab"><b>Inbox</b> <small>12</small></div>
        <label><input type="checkbox" /> <i>Remember</i></label>
      </div>
      <a className="card" href="/away">
        <h2>Card title</h2>
        <p>Card summary</p>
      </a>
      <a className="contact" href="/away">
        <strong>Ana Lima</strong>
        <em>Gardener</em>
      </a>
      <div className="stage">
        <div><canvas>Drawing canvas</canvas></div>
        <div className="layer">
          <div className="holder"><h3>Welcome text</h3></div>
          <div className="toolbar"><kbd>A hint</kbd></div>
        </div>
        <svg className="layer" />
        <div className="layer under"><h4>Painted over</h4></div>
      </div>
      <svg width="200" height="60">
        <rect width="200" height="60" fill="#eee" />
        <g><text x="20" y="40" fontSize="30" pointerEvents="none">75 percent</text></g>
        <rect width="200" height="10" />
      </svg>
      <div>
        <Rating>{starIcon}</Rating>
        <Rating key="busy">{spinner}</Rating>
        <Late />
      </div>
      <div>
        <button onClick={() => setSheet(true)}>Open sheet</button>
        <button onClick={() => document.querySelector("dialog").showModal()}>Open native</button>
      </div>
      <section><List name="Row" /></section>
      <dialog>
        <h5>Native title</h5>
        <List name="Entry" />
      </dialog>
      {sheet && <div className="backdrop" />}
      {sheet && <div className="sheet">In the sheet</div>}
    </main>
  );
}

createRoot(document.getElementById("root")).render(<Intent />);
