import { createHash } from "node:crypto";
import type { PGlite } from "@electric-sql/pglite";

/** The clock stands still for the first readings, which fix `now()`, and for this long. `pg_sleep` needs it to move. */
const STILL = { readings: 3, ms: 100 };

export interface Chance {
  setTime(at: number): void;
  setNonce(nonce: string): void;
}

/** Takes over this worker's clock and Postgres's source of random bytes, so that times and UUIDs repeat. */
export function makeRepeatable(postgres: PGlite): Chance {
  let time = { at: Date.now(), since: performance.now(), readings: 0 };
  Date.now = () => {
    const elapsed = Math.floor(performance.now() - time.since);
    return time.at + (++time.readings > STILL.readings && elapsed > STILL.ms ? elapsed : 0);
  };

  // Postgres's own timers could only fire between statements, when they would change a database that should be at rest.
  Object.assign(globalThis, { setTimeout: () => undefined });

  let random = { nonce: "", drawn: 0, block: Buffer.alloc(0) };
  function nextByte(): number {
    const at = random.drawn++ % 64;
    if (at === 0) random.block = createHash("sha512").update(`${random.nonce}:${random.drawn}`).digest();
    return random.block.readUInt8(at);
  }
  const { FS } = postgres.Module;
  FS.unlink("/dev/urandom");
  FS.createDevice("/dev", "urandom", nextByte);

  return {
    setTime(at) {
      time = { at, since: performance.now(), readings: 0 };
    },
    setNonce(nonce) {
      random = { ...random, nonce, drawn: 0 };
    },
  };
}
