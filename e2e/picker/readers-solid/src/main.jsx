import { render } from "solid-js/web";
import { List } from "./List.jsx";

render(() => <List />, document.getElementById("root"));
