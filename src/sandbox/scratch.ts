import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { describeError, SetupError, systemCode } from "../errors.ts";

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
  const prefix = `checkpoint-sandbox-${processTable()}-`;
  const made = mkdtempSync(join(tmpdir(), `${prefix}${process.pid}-`));
  process.once("exit", () => rmSync(made, { recursive: true, force: true }));
  removeAbandoned(prefix);
  return made;
}

/** Containers may share a temporary folder, and a pid means nothing outside its own. */
function processTable(): string {
  const namespace = existsSync("/proc/self/ns/pid") ? readlinkSync("/proc/self/ns/pid") : "";
  return createHash("sha256").update(`${hostname()} ${namespace}`).digest("hex").slice(0, 8);
}

/** A process that is killed leaves its folder behind. */
function removeAbandoned(prefix: string): void {
  try {
    for (const name of readdirSync(tmpdir()).filter((entry) => entry.startsWith(prefix))) {
      if (hasEnded(Number.parseInt(name.slice(prefix.length), 10))) rmSync(join(tmpdir(), name), { recursive: true });
    }
  } catch {
    // Another process is tidying too, or the folder is another user's. Neither harms this run.
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "ESRCH";
  }
}
