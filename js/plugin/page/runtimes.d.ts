// What the modules beside this one use of the app's own packages.
declare module "solid-js/web" {
  export function getOwner(): object | null;
  export function template(...args: unknown[]): (...args: unknown[]) => Node;
  export function getNextElement(...args: unknown[]): Node;
}

declare module "svelte/internal/client" {
  type Call = (...args: unknown[]) => unknown;
  export const add_svelte_meta: Call;
  export const each: Call;
  export const index: Call;
  export function spread_props(...parts: unknown[]): object;
}
