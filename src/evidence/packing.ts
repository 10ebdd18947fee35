import { deflateSync, inflateSync } from "node:zlib";
import type { Database } from "./database.ts";
import { damagedStore } from "./database-errors.ts";

/** JSON keeps NULs and lone surrogates, which a text column would not, and zlib's checksum shows damage. */
export function pack(value: unknown): Buffer {
  return deflateSync(JSON.stringify(value), { level: 3 });
}

/** `what` names the value, in case it is missing or damaged. */
export function unpack<Value>(database: Database, what: string, packed: Uint8Array | undefined): Value {
  if (packed === undefined) throw damagedStore(database.path, `${what} is missing`);
  try {
    return JSON.parse(inflateSync(packed).toString()) as Value;
  } catch (cause) {
    throw damagedStore(database.path, `${what} cannot be read`, cause);
  }
}
