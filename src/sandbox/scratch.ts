import { existsSync, lstatSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeError, SetupError } from "../errors.ts";
import { AUTHORITY_LIFETIME_MS } from "./trust/authority.ts";

const PREFIX = "checkpoint-sandbox-";

let folder: string | undefined;
let count = 0;

/** Writes a file that every run of this process may use, and that goes when the process exits. Returns its path. */
export function writeScratchFile(name: string, content: string | Uint8Array): string {
  try {
    if (folder === undefined || !existsSync(folder)) folder = makeFolder();
    const path = join(folder, `${++count}-${name}`);
    writeFileSync(path, content);
    return path;
  } catch (cause) {
    throw new SetupError(`The sandbox could not write to ${tmpdir()}: ${describeError(cause)}.`, {
      hint: "Set TMPDIR to a folder that you can write to.",
      cause,
    });
  }
}

function makeFolder(): string {
  const made = mkdtempSync(join(tmpdir(), PREFIX));
  process.once("exit", () => rmSync(made, { recursive: true, force: true }));
  removeAbandoned();
  return made;
}

/** A process that is killed leaves its folder behind. Once its certificates have expired, nobody can be using it. */
function removeAbandoned(): void {
  try {
    for (const name of readdirSync(tmpdir()).filter((entry) => entry.startsWith(PREFIX))) {
      const path = join(tmpdir(), name);
      const { mtimeMs, uid } = lstatSync(path);
      const isOurs = uid === (process.getuid?.() ?? uid);
      if (isOurs && Date.now() - mtimeMs > AUTHORITY_LIFETIME_MS) rmSync(path, { recursive: true, force: true });
    }
  } catch {
    // Another process is tidying too, or the folder cannot be listed. Neither harms this run.
  }
}
