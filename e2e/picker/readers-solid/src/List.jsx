import { createSignal, For, lazy } from "solid-js";
import { Portal } from "solid-js/web";
import { Box } from "./Box.jsx";

const Late = lazy(() => import("./Late.jsx"));
const counted = (value) => ((window.runs = (window.runs ?? 0) + 1), value);

export function List() {
  const [ids, setIds] = createSignal([1, 2, 3]);
  return (
    <main>
      <button onClick={() => setIds([4, ...ids()])}>Running</button>
      <For each={ids()}>
        {(id) => (
          <Box id={id} title={counted(`Box ${id}`)}>
            <em>Lent {id}</em>
          </Box>
        )}
      </For>
      <Portal>
        <Late note="Loaded late" {...counted({ wide: true })} />
      </Portal>
    </main>
  );
}
