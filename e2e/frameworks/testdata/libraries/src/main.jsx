import { createRoot } from "react-dom/client";
import { Antd } from "./Antd.jsx";
import { Aria } from "./Aria.jsx";
import { Mui } from "./Mui.jsx";

const Page = { "?mui": Mui, "?aria": Aria, "?antd": Antd }[location.search];

createRoot(document.getElementById("root")).render(<Page />);
