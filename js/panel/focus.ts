// Gives an open field the keys that come to the frame.

/** After a pick by the keyboard, Firefox does not pass the focus on. A field that has waited this long takes it. */
const HANDOVER_MS = 50;

/**
 * Calls `focusField` now, and whenever the frame has the keys and nothing in it does. It returns what ends that.
 *
 * The page hands the focus to the frame. If the field took it too, Firefox would cross the two and show no caret.
 * WebKit lets a frame of another origin move its focus only during a key press or a click, so after a reload the field
 * gets it at the first key.
 */
export function holdFocus(focusField: () => void) {
  const refocus = () => document.activeElement === document.body && focusField();
  function passOn(event: KeyboardEvent) {
    if (event.target !== document.body || getSelection()!.toString()) return;
    focusField();
    const field = document.activeElement!;
    if (field === document.body) return;
    // The key's letter now goes to the field, but this event is still on its way to the body.
    event.stopImmediatePropagation();
    if (!field.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
  }
  const ending = new AbortController();
  addEventListener("focus", refocus, { signal: ending.signal });
  addEventListener("keydown", passOn, { capture: true, signal: ending.signal });
  if (document.hasFocus()) focusField();
  const timer = setTimeout(() => document.hasFocus() || focusField(), HANDOVER_MS);
  return () => {
    clearTimeout(timer);
    ending.abort();
  };
}
