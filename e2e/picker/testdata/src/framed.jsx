import { createRoot } from "react-dom/client";

function Framed() {
  return <button onClick={() => parent.heard.push("framed click")}>In a frame</button>;
}

createRoot(document.getElementById("root")).render(<Framed />);
