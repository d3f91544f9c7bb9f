/** Values that cannot be read are left out; the rest of the selection is still worth having. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
