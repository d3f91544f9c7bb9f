import { useState } from "preact/hooks";

export function Box({ title, children }) {
  const [open] = useState(true);
  return (
    <section style="padding: 8px" data-open={open}>
      <b>{title}</b>
      {children}
    </section>
  );
}
