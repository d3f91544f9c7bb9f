"use client";
import { useState } from "react";

export function Toggle() {
  const [chosen, setChosen] = useState(false);
  return (
    <button type="button" aria-pressed={chosen} onClick={() => setChosen(!chosen)}>
      {chosen ? "Chosen" : "Choose"}
    </button>
  );
}
