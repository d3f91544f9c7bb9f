// Solid's development build keeps components and their props in its owner tree. The Vite plugin notes the owner of
// each piece of JSX, and Solid's hot reloading names the app's own components.
import { lineage } from "../dom.ts";
import type { Trace } from "./index.ts";
import { fromWorkingFolder, nameFromFile } from "./paths.ts";
import { stampOf } from "./places.ts";

interface Scope {
  owner: Scope | null;
  owned?: Scope[] | null;
  sources?: { internal?: boolean; value: unknown }[] | null;
  name?: string;
  value?: unknown;
  props?: object;
  /** `location` is "file:line:column". The line is that of the first load, so only the file is of use. */
  component?: { location?: string };
}

interface Component {
  scope: Scope;
  name: string;
  file?: string;
  props?: object;
}

const OWNERS = Symbol.for("aponta.owners");
const OWN = "[solid-refresh]";

export function read(element: Element): Trace | undefined {
  const owners = (element.ownerDocument.defaultView as { [OWNERS]?: WeakMap<Node, Scope> } | null)?.[OWNERS];
  const top = lineage(element).find((node) => owners?.has(node));
  const components: Component[] = [];
  for (let scope: Scope | null | undefined = top && owners?.get(top); scope; scope = scope.owner) {
    const component = written(scope) ?? called(scope);
    if (component) components.push(component);
  }
  if (!components.length) return;
  const place = stampOf(element);
  // Children are made inside the component that they are handed to, which does not own them.
  const writer = place ? components.findIndex(({ file = place.file }) => file === place.file) : 0;
  const chain = components.slice(Math.max(writer, 0)).flatMap(({ scope, name, props }, depth) => {
    if (!depth && place) name ||= nameFromFile(place.file);
    return name ? { name, props, root: !depth && returns(scope, element) } : [];
  });
  return { framework: "solid", place, chain };
}

/** One of the app's components, used as a tag. */
function written(scope: Scope): Component | undefined {
  const { name, component, props } = scope;
  if (!component || !name?.startsWith(OWN)) return;
  const file = component.location && fromWorkingFolder(component.location.replace(/:\d+:\d+$/, ""));
  return { scope, name: name.slice(OWN.length), file, props };
}

/** `lazy` and <Dynamic> call a component in a memo of their own and hold its props, so only its reloading shows. */
function called(scope: Scope): Component | undefined {
  const [component, { owner }] = [reloaded(scope), scope];
  if (!component || !owner || owner.component || reloaded(owner)) return;
  const props = /^(wrap|Dynamic)$/.test(owner.owner?.name ?? "") ? owner.owner?.props : undefined;
  return { scope, name: component.name.replace(OWN, ""), props };
}

/** Hot reloading runs a component in a memo, whose one source holds the component's latest function. */
function reloaded({ sources }: Scope): { name: string } | undefined {
  const source = sources?.length === 1 ? sources[0] : undefined;
  return source?.internal && typeof source.value === "function" ? source.value : undefined;
}

function returns(scope: Scope, element: Element): boolean {
  const memo = scope.owned?.find(reloaded);
  return scope.value === element || (!!memo && returns(memo, element));
}
