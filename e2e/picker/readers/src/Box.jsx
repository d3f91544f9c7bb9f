import { useState } from "preact/hooks";

const Hint = () => null;

export function Box({ title, children }) {
  const [open] = useState(true);
  return (
    <section style="padding: 8px" data-open={open}>
      <b>{title}</b>
      {children}
      <Hint />
    </section>
  );
}
