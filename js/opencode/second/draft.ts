// opencode 2 drops the home screen's draft when a plugin opens a conversation, so its words are carried over.
// They never leave the terminal.
import type { Renderable } from "../labels.ts";

interface Input extends Renderable {
  /** One for each pasted block, picture or mention, whose content is not in the text. */
  readonly extmarks?: { getAll(): unknown[] };
  setText?(text: string): void;
  gotoBufferEnd?(): void;
}

const wordsIn = (input: Input | null) => (input && !input.isDestroyed && input.plainText) || "";

export function canCarry(input: Input | null): boolean {
  return !wordsIn(input) || (input?.setText !== undefined && input.extmarks?.getAll().length === 0);
}

export function carryDrafts() {
  const carried = new Map<string, { words: string; from: Input | null }>();

  return {
    take(session: string, from: Input | null): void {
      if (wordsIn(from)) carried.set(session, { words: wordsIn(from), from });
    },

    /** The user may have typed on meanwhile, so the words go first. */
    put(session: string, into: Input): void {
      const draft = carried.get(session);
      if (!draft || draft.from === into) return;
      carried.delete(session);
      if (wordsIn(into).startsWith(draft.words)) return;
      into.setText?.(draft.words + wordsIn(into));
      into.gotoBufferEnd?.();
    },
  };
}
