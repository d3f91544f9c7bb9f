// Colours as numbers, whichever space the page wrote them in.

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. */
export type Colour = [number, number, number, number];

const known = new Map<string, Colour>();
let pen: OffscreenCanvasRenderingContext2D | undefined;

export function colourOf(css: string): Colour {
  if (!known.has(css)) {
    pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = css;
    pen.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = pen.getImageData(0, 0, 1, 1).data;
    known.set(css, [red, green, blue, alpha / 255]);
  }
  return known.get(css)!;
}

/** A colour as it shows on an opaque ground. */
export function over([red, green, blue, alpha]: Colour, ground: Colour): Colour {
  const mix = (value: number, at: number) => value * alpha + ground[at]! * (1 - alpha);
  return [mix(red, 0), mix(green, 1), mix(blue, 2), 1];
}

export function hexOf([red, green, blue, alpha]: Colour): string {
  const bytes = alpha < 1 ? [red, green, blue, alpha * 255] : [red, green, blue];
  return `#${bytes.map((byte) => Math.round(byte).toString(16).padStart(2, "0")).join("")}`;
}

/** Relative luminance and contrast are as WCAG 2 defines them. */
function luminance([red, green, blue]: Colour): number {
  const linear = (byte: number) => (byte / 255 <= 0.04045 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

export function contrastOf(a: Colour, b: Colour): number {
  const [darker, lighter] = [luminance(a), luminance(b)].sort((one, other) => one - other) as [number, number];
  return (lighter + 0.05) / (darker + 0.05);
}
