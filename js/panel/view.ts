// Builds the daemon's view from its updates.
import type { Card, Update, View } from "../wire.gen.ts";

export const emptyView: View = { root: "", conversations: [], requests: [] };

function merged<Value extends object>(old: Value | undefined, changes: Record<string, unknown> | undefined) {
  if (!changes) return old as Value;
  return Object.fromEntries(Object.entries({ ...old, ...changes }).filter(([, value]) => value !== null)) as Value;
}

export function applyUpdate(old: View, { view, requests, order }: Update): View {
  const known = new Map(old.requests.map((request) => [request.id, request]));
  return {
    ...merged(old, view),
    requests: (order ?? [...known.keys()]).map((id) => merged<Card>(known.get(id), requests?.[id])),
  };
}
