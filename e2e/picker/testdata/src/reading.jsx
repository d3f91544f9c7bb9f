import { Suspense, useState } from "react";
import { createRoot } from "react-dom/client";
import { Classic, Compared, Late, Pair, Plain, Tab, Tabs } from "./parts.jsx";
import "./reading.css";

const cyclic = { name: "loop" };
cyclic.self = cyclic;
const trapped = {
  get trap() {
    window.getterRan = true;
    return 1;
  },
};

function Values({ label }) {
  const [count, setCount] = useState(0);
  const [status] = useState("loading");
  return (
    <button className="note" title={status} onClick={() => setCount(count + 1)}>
      {label} {count}
    </button>
  );
}

function Reading() {
  const [flipped, setFlipped] = useState(false);
  return (
    <main>
      <button onClick={() => setFlipped(!flipped)}>Flip</button>
      {flipped ? <Plain words={"Memo"} /> : <Plain words="Memo" />}
      <Compared words="Compared" />
      <Suspense>
        <Late words="Lazy" />
      </Suspense>
      <Classic words="Class" />
      <Tabs>
        <Tab label="Tab one" />
        <Tab label="Tab two" />
      </Tabs>
      <Pair />
      <Values label="Count" cyclic={cyclic} trapped={trapped} huge={Array(1e6).fill(7)} long={"word ".repeat(1e5)} />
      <section dangerouslySetInnerHTML={{ __html: "<cite>Raw markup</cite>" }} />
      <label htmlFor="city">City</label>
      <input id="city" />
    </main>
  );
}

createRoot(document.getElementById("root")).render(<Reading />);
document.body.append(Object.assign(document.createElement("address"), { textContent: "No framework" }));
