import { type BigIntStats, type Dirent, lstatSync, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "../errors.ts";
import { formatBytes, LIMITS } from "../limits.ts";
import { textSize } from "../record/json.ts";
import { type FileItem, HASHED_BYTES, itemOfBytes, itemOfFile, itemOfLink } from "./file-item.ts";
import type { IsIgnored } from "./ignore-rules.ts";

/** A file, with what tells whether it has been touched since. */
export interface ScannedFile {
  item: FileItem;
  stamp: string;
}

/** By relative path. */
export type Scan = ReadonlyMap<string, ScannedFile>;

/** The time of the last status change cannot be set back, so no edit goes unnoticed. */
export function stampOf({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return `${ino} ${size} ${mtimeNs} ${ctimeNs}`;
}

const HINT = "List generated folders in its .gitignore.";

export function requireFewEnoughFiles(count: number): void {
  if (count <= LIMITS.workspaceFiles) return;
  const message = `The workspace has more than ${LIMITS.workspaceFiles.toLocaleString("en-US")} files, which is the limit.`;
  throw new SetupError(message, { hint: HINT });
}

/** Holds what one run did to its workspace to the limits. */
export class ChangeBudget {
  #bytes = 0;
  #text = 0;

  /** Before a file is read. */
  admit({ size }: BigIntStats): void {
    this.#bytes += Math.min(Number(size), HASHED_BYTES);
    requireAtMost(LIMITS.workspaceChangeBytes, this.#bytes, "files");
  }

  keep({ content }: FileItem): void {
    this.#text += textSize(content);
    requireAtMost(LIMITS.keptRunBytes, this.#text, "text");
  }
}

function requireAtMost(limit: number, bytes: number, what: string): void {
  if (bytes <= limit) return;
  const message = `The agent wrote more than ${formatBytes(limit)} of ${what} to the workspace, which is the limit.`;
  throw new SetupError(message, { hint: HINT });
}

function scanFile(folder: string, path: string, earlier?: ScannedFile, budget?: ChangeBudget): ScannedFile {
  const file = join(folder, path);
  try {
    const stats = lstatSync(file, { bigint: true });
    const stamp = stampOf(stats);
    if (earlier?.stamp === stamp) return earlier;
    budget?.admit(stats);
    const item = stats.isSymbolicLink() ? itemOfLink(path, readlinkSync(file)) : itemOfFile(path, file, stats);
    if (item.digest === earlier?.item.digest) return { stamp, item: { ...item, content: earlier.item.content } };
    budget?.keep(item);
    return { stamp, item };
  } catch (error) {
    if (error instanceof SetupError) throw error;
    // It is there and cannot be read, which must show as a change and not as nothing.
    return { stamp: "", item: { ...itemOfBytes(path, Buffer.alloc(0)), binary: true, digest: "" } };
  }
}

/** Reads the files under a folder without following links. Those that are as `earlier` saw them are not read again. */
export function scanFolder(folder: string, isIgnored: IsIgnored, earlier?: Scan, budget?: ChangeBudget): Scan {
  const files = new Map<string, ScannedFile>();
  const pending = [""];
  for (let prefix = pending.pop(); prefix !== undefined; prefix = pending.pop()) {
    let entries: Dirent[] = [];
    try {
      entries = readdirSync(join(folder, prefix), { withFileTypes: true });
    } catch {
      // The agent removed or locked the folder, so its files count as deleted.
    }
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (isIgnored(path, entry.isDirectory())) continue;
      if (entry.isDirectory()) pending.push(`${path}/`);
      else if (entry.isFile() || entry.isSymbolicLink())
        files.set(path, scanFile(folder, path, earlier?.get(path), budget));
      requireFewEnoughFiles(files.size);
    }
  }
  return files;
}

/** In order of path. Accents are composed, as they are in scenarios. */
export function itemsOf(scan: Iterable<ScannedFile>): FileItem[] {
  const items = Array.from(scan, ({ item }) => item);
  const paths = new Set(items.map(({ path }) => path));
  // Where both spellings exist, they must stay two files.
  const composed = items.map((item) =>
    paths.has(item.path.normalize()) ? item : { ...item, path: item.path.normalize() },
  );
  return composed.sort((a, b) => (a.path < b.path ? -1 : 1));
}
