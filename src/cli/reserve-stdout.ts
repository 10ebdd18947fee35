import { Writable } from "node:stream";

/** Keeps stdout for a protocol. Whatever else is printed from now on, as by a user's own twin, goes to stderr. */
export function reserveStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk: Buffer, _encoding, done) => write(chunk, () => done()) });
}
