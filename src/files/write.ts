import { randomBytes } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { describeError, SetupError, systemCode } from "../errors.ts";
import { displayPath } from "./read-text.ts";

function writeFailure(path: string, cause: unknown): SetupError {
  const reason = systemCode(cause) === "ENOSPC" ? "the disk is full" : describeError(cause);
  return new SetupError(`Could not write this file: ${reason}.`, { file: displayPath(path), cause });
}

/** Throws now for the usual reasons that a later write would fail. */
export function requireWritable(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const present = statSync(path, { throwIfNoEntry: false });
    if (present?.isDirectory()) throw new Error("it is a folder");
    if (present === undefined) accessSync(dirname(path), constants.W_OK);
  } catch (cause) {
    throw writeFailure(path, cause);
  }
}

/** Replaces a file in one step, so that a crash or a full disk leaves the old content whole. */
export function writeAtomic(path: string, content: string | Uint8Array, mode?: number): void {
  const staged = `${path}.${randomBytes(6).toString("hex")}.tmp`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    const descriptor = openSync(staged, "wx", mode);
    try {
      try {
        writeFileSync(descriptor, content);
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
      renameSync(staged, path);
    } finally {
      rmSync(staged, { force: true });
    }
  } catch (cause) {
    throw writeFailure(path, cause);
  }
}

/** Writes a file unless something is already there. Returns whether it wrote. */
export function writeNew(path: string, content: string | Uint8Array, mode?: number): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (cause) {
    throw writeFailure(path, cause);
  }
  try {
    writeFileSync(path, content, { flag: "wx", mode });
    return true;
  } catch (cause) {
    if (systemCode(cause) === "EEXIST") return false;
    // The file was made but not filled, and would be taken for a whole one from now on.
    if (systemCode(cause) === "ENOSPC") rmSync(path, { force: true });
    throw writeFailure(path, cause);
  }
}
