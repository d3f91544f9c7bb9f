// The one text or style that is being previewed in the page.
import { onThaw } from "../freeze.ts";
import { pageState } from "../page-state.ts";
import { takeBaseline } from "./baseline.ts";
import { dropBefore } from "./pictures.ts";

/** How long a written preview waits for the update that makes it real. */
const HOLD_MS = 3000;
/** A framework draws a moment after the dev server has called its update applied. */
const POLL_MS = 80;

interface Preview {
  elements: Element[];
  takeBack(): void;
  held?: boolean;
}

let shown: Preview | undefined;

/** Ends the preview before, and has `show` start another, which lasts until the box closes. It returns the way back. */
export function startPreview(elements: Element[], show: () => () => void) {
  endPreview();
  // A picture of the pick that is still being drawn would show the preview.
  dropBefore();
  takeBaseline();
  const preview: Preview = { elements, takeBack: show() };
  shown = preview;
  onThaw(() => shown === preview && !preview.held && endPreview());
}

export function endPreview() {
  shown?.takeBack();
  shown = undefined;
}

export function endUnwrittenPreview() {
  if (!shown?.held) endPreview();
}

export const hasPreview = () => !!shown;

/** While this is true, what the element shows proves nothing. */
export const isPreviewed = (element: Element) =>
  !!shown?.elements.some((previewed) => previewed.contains(element) || element.contains(previewed));

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function holdPreview(writtenAt: number) {
  const preview = shown;
  if (!preview) return;
  preview.held = true;
  let isUpdated = false;
  while (!isUpdated && Date.now() < writtenAt + HOLD_MS) {
    const { updated, updating } = await pageState();
    isUpdated = updated >= writtenAt && !updating;
    await pause(POLL_MS);
  }
  if (shown === preview) endPreview();
}
