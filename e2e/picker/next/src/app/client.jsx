"use client";
import { Children, cloneElement, useEffect, useState } from "react";

export function Counter({ label }) {
  const [running, setRunning] = useState(false);
  useEffect(() => setRunning(true), []);
  return <button>{running ? label : "…"}</button>;
}

export const Absent = () => null;

export function Trigger({ children }) {
  return Children.map(children, (child) => cloneElement(child, { title: "cloned" }));
}
