// The labels under the prompt, such as Plan · model provider. Neither version's API tells which mode is picked.

export interface Renderable {
  readonly parent: Renderable | null;
  readonly isDestroyed: boolean;
  readonly plainText?: string;
  getChildren(): Renderable[];
}

function textsUnder(node: Renderable, except: Renderable): string[] {
  if (node === except) return [];
  return node.plainText === undefined
    ? node.getChildren().flatMap((child) => textsUnder(child, except))
    : [node.plainText];
}

/** Undefined unless `input` is the prompt, on screen and with its labels. The draft is not read. */
export function labelsBeside(input: Renderable | null | undefined): string[] | undefined {
  const labels = input?.parent && !input.isDestroyed ? textsUnder(input.parent, input) : [];
  return labels.includes("·") ? labels : undefined;
}
