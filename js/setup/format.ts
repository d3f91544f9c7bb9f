// Passes what `init` writes through the project's own Prettier, so that its format check still passes.
import { createRequire } from "node:module";

/** As in internal/setup/format.go. */
interface Unformatted {
  path: string;
  before: string;
  after: string;
  generated: boolean;
}

interface Formatted {
  hasPrettier: boolean;
  after?: string;
}

/** The part that Prettier 2 and 3 have in common, once results are awaited. */
interface Prettier {
  resolveConfig(file: string, how: { editorconfig: boolean }): Promise<object | null>;
  check(source: string, options: object): Promise<boolean>;
  format(source: string, options: object): Promise<string>;
}

export function formatFiles(files: Unformatted[]): Promise<Formatted[]> {
  return Promise.all(files.map(formatFile));
}

async function formatFile(file: Unformatted): Promise<Formatted> {
  const prettier = prettierFor(file.path);
  if (!prettier || file.generated) return { hasPrettier: Boolean(prettier) };
  // Where the project's Prettier fails, there is no check to keep passing.
  return { hasPrettier: true, after: await keepFormatted(prettier, file).catch(() => undefined) };
}

/** A file that was not formatted before gets no other change than ours. */
async function keepFormatted(prettier: Prettier, { path, before, after }: Unformatted): Promise<string | undefined> {
  const options = { ...(await prettier.resolveConfig(path, { editorconfig: true })), filepath: path };
  const wasFormatted = before === "" || (await prettier.check(before, options));
  return wasFormatted ? prettier.format(after, options) : undefined;
}

function prettierFor(file: string): Prettier | undefined {
  try {
    return createRequire(file)("prettier");
  } catch {
    return undefined;
  }
}
