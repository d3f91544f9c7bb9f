"use client";
import { useEffect, useState } from "react";

export function Ready() {
  const [ready, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  return <p>{ready ? "Running" : "Loading"}</p>;
}
