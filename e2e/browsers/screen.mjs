// A screen of the test's own, with a pointer and a keyboard. Input enters at the X server, as a device's does, so the
// browser's own menus, shortcuts and focus rules all have their say.
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { until } from "../harness/sandbox.mjs";

export const SCREEN = { width: 1280, height: 900 };

export async function startScreen(box) {
  const dir = fs.mkdtempSync(path.join(box.dir, "screen-"));
  const size = `${SCREEN.width}x${SCREEN.height}x24`;
  const server = box.start("Xvfb", ["-displayfd", "1", "-screen", "0", size, "-fbdir", dir, "-nocursor", "-noreset"]);
  const display = await until(
    () => `Xvfb to start: ${server.err}`,
    () => /^\d+(?=\n)/.exec(server.out),
  );
  const env = { DISPLAY: `:${display}` };

  /** Runs a chain of xdotool's commands. */
  async function act(...words) {
    const { code, out, err } = await box.run("xdotool", words.map(String), { env });
    if (code !== 0) throw new Error(`xdotool ${words.join(" ")}: ${err}`);
    return out;
  }
  return { env, act, photograph: (area) => pngOf(fs.readFileSync(path.join(dir, "Xvfb_screen0")), area) };
}

/** Xvfb keeps its screen in a file in the XWD format: a header, a colour table, then rows of blue, green, red and pad. */
function pngOf(xwd, { x = 0, y = 0, width, height } = SCREEN) {
  const start = xwd.readUInt32BE(0) + 12 * xwd.readUInt32BE(76);
  const stride = xwd.readUInt32BE(48);
  const rows = Buffer.alloc(height * (1 + 3 * width));
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const colour = xwd.readUIntLE(start + (y + row) * stride + 4 * (x + column), 3);
      rows.writeUIntBE(colour, row * (1 + 3 * width) + 1 + 3 * column, 3);
    }
  }
  const header = Buffer.concat([word(width), word(height), Buffer.from([8, 2, 0, 0, 0])]);
  const chunks = [chunk("IHDR", header), chunk("IDAT", zlib.deflateSync(rows)), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]);
}

function word(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(zlib.crc32(body))]);
}
