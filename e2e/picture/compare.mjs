// Compares one of our pictures with Chromium's own screenshot of the same moment.

/** Runs in a page. Both images are averaged over cells of 3 CSS pixels, which evens out how edges are smoothed. */
async function compareInPage({ ours, real, screen, boxes, margin, gap, ignored }) {
  const CELL = 3;
  const decode = (data) => createImageBitmap(new Blob([Uint8Array.fromBase64(data)]));
  const [picture, screenshot] = await Promise.all([decode(ours), decode(real)]);
  const edge = (choose, side) => choose(...boxes.map((box) => box[side]));
  const left = Math.round(Math.max(edge(Math.min, "left") - margin, Math.min(0, edge(Math.min, "left"))));
  const top = Math.round(Math.max(edge(Math.min, "top") - margin, Math.min(0, edge(Math.min, "top"))));
  const right = Math.min(edge(Math.max, "right") + margin, Math.max(screen.width, edge(Math.max, "right")));
  const bottom = Math.min(edge(Math.max, "bottom") + margin, Math.max(screen.height, edge(Math.max, "bottom")));
  const [width, height] = [Math.round(right) - left, Math.round(bottom) - top];
  const scale = Math.min(2, 1400 / Math.max(width, height));
  const sized = Math.abs(picture.width - width * scale) <= 2 && Math.abs(picture.height - height * scale) <= 2;

  function pixels(image, factor, x, y) {
    const pen = new OffscreenCanvas(width * 2, height * 2).getContext("2d");
    pen.drawImage(image, x * 2, y * 2, (image.width / factor) * 2, (image.height / factor) * 2);
    return pen.getImageData(0, 0, width * 2, height * 2).data;
  }
  const [a, b] = [pixels(picture, scale, 0, 0), pixels(screenshot, screenshot.width / screen.width, -left, -top)];
  const within = (x, y, box, grow) =>
    x > box.left - grow && x < box.right + grow && y > box.top - grow && y < box.bottom + grow;
  // An outline that would fall outside the picture is drawn on its edge.
  const rings = boxes.map((box) => ({
    left: Math.max(box.left - gap, left + 1),
    top: Math.max(box.top - gap, top + 1),
    right: Math.min(box.right + gap, left + width - 1),
    bottom: Math.min(box.bottom + gap, top + height - 1),
  }));
  const isOurs = (x, y) =>
    rings.some((ring) => within(x, y, ring, 4) && !within(x, y, ring, -4)) ||
    (rings.length > 1 && rings.some((ring) => Math.hypot(x - ring.left, y - ring.top) < 22)) ||
    ignored.some((box) => within(x, y, box, 4));

  function cellOf(image, x, y) {
    const sums = [0, 0, 0];
    for (let row = y * 2; row < (y + CELL) * 2; row++) {
      for (let at = 4 * (row * width * 2 + x * 2), end = at + 8 * CELL; at < end; at += 4) {
        for (let channel = 0; channel < 3; channel++) sums[channel] += image[at + channel];
      }
    }
    return sums.map((sum) => sum / (4 * CELL * CELL));
  }
  // Text and edges snap to whole pixels in the screenshot and to half ones in the picture.
  const SHIFTS = [0, -0.5, 0.5, -1, 1].flatMap((x, _, all) => all.map((y) => [x, y]));
  function differenceAt(x, y) {
    const ourCell = cellOf(a, x, y);
    let least = Infinity;
    for (const [right, down] of SHIFTS) {
      const realCell = cellOf(b, x + right, y + down);
      least = Math.min(least, Math.max(...ourCell.map((value, channel) => Math.abs(value - realCell[channel]))));
      if (least < 8) break;
    }
    return least;
  }
  const onScreen = { left: 0, top: 0, right: screen.width, bottom: screen.height };
  const cells = [];
  for (let y = 1; y + CELL < height; y += CELL) {
    for (let x = 1; x + CELL < width; x += CELL) {
      const middle = [left + x + CELL / 2, top + y + CELL / 2];
      if (!isOurs(...middle) && within(...middle, onScreen, -3)) cells.push({ middle, difference: differenceAt(x, y) });
    }
  }

  const isViolet = (x, y) => {
    const at = 4 * (Math.floor((y - top) * 2) * width * 2 + Math.floor((x - left) * 2));
    return [0x65, 0x50, 0xf0].every((value, channel) => Math.abs(a[at + channel] - value) < 50);
  };
  const outlined = rings.every((ring) => {
    const [x, y] = [(ring.left + ring.right) / 2, (ring.top + ring.bottom) / 2];
    return isViolet(x, ring.top) && isViolet(x, ring.bottom) && isViolet(ring.left, y) && isViolet(ring.right, y);
  });
  const share = (limit) => cells.filter(({ difference }) => difference > limit).length / cells.length;
  const worst = cells.reduce((most, cell) => (cell.difference > most.difference ? cell : most), { difference: 0 });
  return { sized, outlined, worst, strong: share(90), faint: share(24) };
}

/**
 * `boxes` are the parts of the elements that show, and `ignored` those that the picture masks or leaves out.
 * The picture has `margin` round them, and the outline stands off by `gap`.
 * `strong` and `faint` in the result are the shares of cells that differ much, and a little.
 */
export function compare(page, { ours, real, boxes, margin = 96, gap = 3, ignored = [] }) {
  const screen = page.viewportSize();
  return page.evaluate(compareInPage, { ours, real: real.toString("base64"), screen, boxes, margin, gap, ignored });
}

/** The screen without our own marks, once transitions have ended. */
export async function screenshotOf(page) {
  await page.evaluate(async () => {
    await document.fonts.ready;
    const ending = document.getAnimations().filter((one) => one.playState === "running");
    await Promise.allSettled(
      ending.filter((one) => one.effect.getComputedTiming().endTime < 3000).map((one) => one.finished),
    );
  });
  return page.screenshot({ style: "aside.launcher{display:none!important}" });
}

/** The part of an element that its ancestors do not clip, by the browser's own account. */
export function shownBox(locator) {
  return locator.evaluate(
    (element) =>
      new Promise((resolve) => {
        const report = ([{ intersectionRect }]) => {
          const frame = window.frameElement;
          const corner = frame?.getBoundingClientRect();
          const [x, y] = frame ? [corner.x + frame.clientLeft, corner.y + frame.clientTop] : [0, 0];
          const { left, top, right, bottom } = intersectionRect;
          resolve({ left: left + x, top: top + y, right: right + x, bottom: bottom + y });
        };
        new IntersectionObserver(report, { root: document, rootMargin: "5000px" }).observe(element);
      }),
  );
}

/** The bytes of a rectangle of a picture. */
export function patchOf(page, data, ...rectangle) {
  return page.evaluate(
    async ([data, rectangle]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(data)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      return [...pen.getImageData(...rectangle).data];
    },
    [data, rectangle],
  );
}
