import { TwinError } from "../../kit/errors.ts";

export const FLUSH = Buffer.from("0000");
export const DELIMITER = Buffer.from("0001");
export const NO_OBJECT = "0".repeat(40);

const MOST_PAYLOAD = 65_515;

export function corrupt(what: string): TwinError {
  return new TwinError(400, what);
}

function packet(payload: Buffer): Buffer {
  return Buffer.concat([Buffer.from((payload.length + 4).toString(16).padStart(4, "0")), payload]);
}

export function packets(...lines: string[]): Buffer {
  return Buffer.concat(lines.map((line) => packet(Buffer.from(`${line}\n`))));
}

/** Band 1 carries data, and band 2 text that git shows after "remote:". */
export function sideBand(band: 1 | 2, data: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = 0; at < data.length; at += MOST_PAYLOAD) {
    parts.push(packet(Buffer.concat([Buffer.of(band), data.subarray(at, at + MOST_PAYLOAD)])));
  }
  return Buffer.concat(parts);
}

/** The lines of a request without its markers, and the packfile after them if there is one. */
export function readPackets(bytes: Buffer): { lines: string[]; pack: Buffer } {
  const lines: string[] = [];
  let at = 0;
  while (at < bytes.length && bytes.toString("latin1", at, at + 4) !== "PACK") {
    const prefix = bytes.toString("latin1", at, at + 4);
    const length = Number.parseInt(prefix, 16);
    if (!/^[\da-f]{4}$/i.test(prefix) || at + length > bytes.length) throw corrupt("protocol error: bad line length");
    if (length > 4) lines.push(bytes.toString("utf8", at + 4, at + length).replace(/\n$/, ""));
    at += Math.max(length, 4);
  }
  return { lines, pack: bytes.subarray(at) };
}

/** Null stands for a ref that does not exist. */
export interface RefUpdate {
  ref: string;
  from: string | null;
  to: string | null;
}

export function readPush(bytes: Buffer): { updates: RefUpdate[]; capabilities: string[]; pack: Buffer } {
  const { lines, pack } = readPackets(bytes);
  const updates = lines.flatMap((line) => {
    const [, from = "", to = "", ref] = /^([\da-f]{40}) ([\da-f]{40}) ([^\0]+)/.exec(line) ?? [];
    return ref === undefined ? [] : { ref, from: from === NO_OBJECT ? null : from, to: to === NO_OBJECT ? null : to };
  });
  return { updates, capabilities: lines.flatMap((line) => line.split("\0")[1]?.split(" ") ?? []), pack };
}
