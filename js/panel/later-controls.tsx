// The shared parts that are not needed before the first pick.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Picture } from "../wire.gen.ts";
import { Icon } from "./controls.tsx";
import { call } from "./daemon.ts";

export const icons = {
  close: "m4 4 8 8m0-8-8 8",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
  check: "m3.5 8.5 3 3 6-7",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  eye: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 6.3a1.7 1.7 0 1 0 .01 0",
  image: "M2.5 3h11v10h-11zm0 8L6 7.5l5.5 5.5M10.5 6h.01",
  hide: "M4 8h8",
  note: "M13.5 13.5H8a5.5 5.5 0 1 1 5.5-5.5zM8 5.8v4.4M5.8 8h4.4",
  history: "M2.3 8.5a5.8 5.8 0 1 0 1.3-4.2L2.2 6m0-3.2V6h3.2M8.1 5.2v3l2 1.3",
};

type ButtonProps = JSX.IntrinsicElements["button"];

export function IconButton({ icon, label, ...rest }: { icon: string; label: string } & ButtonProps) {
  return (
    <button class="icon" aria-label={label} title={label} {...(rest as object)}>
      <Icon path={icon} />
    </button>
  );
}

/** The latest result of `load`, which runs again whenever `inputs` change; or why it failed. */
export function useLoaded<Value>(load: () => Promise<Value> | undefined, inputs: unknown[]) {
  const [result, setResult] = useState<{ value?: Value; error?: Error }>({});
  useEffect(() => {
    let current = true;
    load()?.then(
      (value) => current && setResult({ value }),
      (error) => current && setResult({ error }),
    );
    return () => void (current = false);
  }, inputs);
  return result;
}

export function Image({ picture, label }: { picture: Picture; label: string }) {
  const { value } = useLoaded(() => call("picture", picture), [picture.hash]);
  return value ? <img src={`data:${picture.type};base64,${value.data}`} alt={label} /> : null;
}
