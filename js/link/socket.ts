// As much of a WebSocket client as a daemon needs. The agents' own WebSocket may go through the user's HTTP proxy,
// which would then see the daemon's secret, and it would keep a finished process alive.
import { randomBytes } from "node:crypto";
import { connect } from "node:net";

const opcodes = { text: 1, close: 8, ping: 9, pong: 10 };
const finalBit = 0x80;
const maskBit = 0x80;
const maxMessageBytes = 128 << 20;

export interface Socket {
  send(text: string): void;
  close(): void;
}

interface Frame {
  opcode: number;
  payload: Buffer;
  /** With its header. */
  length: number;
}

function lengthBytes(length: number): Buffer {
  if (length < 126) return Buffer.from([maskBit | length]);
  if (length < 0x10000) return Buffer.from([maskBit | 126, length >> 8, length & 0xff]);
  const bytes = Buffer.alloc(9);
  bytes.writeUInt8(maskBit | 127);
  bytes.writeUInt32BE(length, 5);
  return bytes;
}

function encode(opcode: number, payload: Buffer): Buffer {
  const mask = randomBytes(4);
  const masked = payload.map((byte, index) => byte ^ mask[index % 4]!);
  return Buffer.concat([Buffer.from([finalBit | opcode]), lengthBytes(payload.length), mask, masked]);
}

/** The first frame, whose payload may not all be there yet. A daemon never splits a message into several. */
function decode(bytes: Buffer): Frame | undefined {
  const short = bytes[1] ?? 0;
  const start = short < 126 ? 2 : short === 126 ? 4 : 10;
  if (bytes.length < start) return undefined;
  const size = short < 126 ? short : short === 126 ? bytes.readUInt16BE(2) : Number(bytes.readBigUInt64BE(2));
  return { opcode: bytes.readUInt8() & 0x0f, payload: bytes.subarray(start, start + size), length: start + size };
}

function upgradeRequest(port: number, route: string, secret: string): string {
  const lines = [
    `GET ${route} HTTP/1.1`,
    `Host: 127.0.0.1:${port}`,
    `Authorization: Bearer ${secret}`,
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}`,
  ];
  return `${lines.join("\r\n")}\r\n\r\n`;
}

export function openSocket(
  { port, secret }: { port: number; secret: string },
  route: string,
  on: { message(text: string): void; close(): void },
): Socket {
  const stream = connect({ host: "127.0.0.1", port, noDelay: true }).unref();
  let unread: Buffer = Buffer.alloc(0);
  let upgraded = false;

  function readUpgrade(): void {
    const end = unread.indexOf("\r\n\r\n");
    if (end < 0) return;
    upgraded = unread.toString("latin1", 0, end).startsWith("HTTP/1.1 101");
    unread = unread.subarray(end + 4);
    if (!upgraded) stream.destroy();
  }

  function readFrames(): void {
    for (let frame = decode(unread); frame && frame.length <= unread.length; frame = decode(unread)) {
      unread = unread.subarray(frame.length);
      if (frame.opcode === opcodes.text) on.message(frame.payload.toString());
      if (frame.opcode === opcodes.ping) stream.write(encode(opcodes.pong, frame.payload));
      if (frame.opcode === opcodes.close) stream.end(encode(opcodes.close, frame.payload));
    }
  }

  stream.on("data", (chunk: Buffer) => {
    unread = Buffer.concat([unread, chunk]);
    if (!upgraded) readUpgrade();
    if (upgraded) readFrames();
    if (unread.length > maxMessageBytes) stream.destroy();
  });
  // A close follows every error.
  stream.on("error", () => {});
  stream.on("close", on.close);
  stream.write(upgradeRequest(port, route, secret));
  return {
    send: (text) => void stream.write(encode(opcodes.text, Buffer.from(text))),
    close: () => void stream.destroy(),
  };
}
