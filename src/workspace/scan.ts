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

function requireAtMost(limit: number, bytes: number, what: string): void {
  if (bytes <= limit) return;
  const message = `The agent wrote more than ${formatBytes(limit)} of ${what} to the workspace, which is the limit.`;
  throw new SetupError(message, { hint: HINT });
}

function statsOf(file: string): BigIntStats | undefined {
  try {
    return lstatSync(file, { bigint: true });
  } catch {
    return undefined;
  }
}

function readItem(file: string, path: string, stats: BigIntStats): FileItem | undefined {
  try {
    return stats.isSymbolicLink() ? itemOfLink(path, readlinkSync(file)) : itemOfFile(path, file, stats);
  } catch {
    return undefined;
  }
}

function scanFile(folder: string, path: string, stats?: BigIntStats, earlier?: ScannedFile): ScannedFile {
  const stamp = stats && stampOf(stats);
  if (earlier !== undefined && earlier.stamp === stamp) return earlier;
  const item = stats && readItem(join(folder, path), path, stats);
  if (item !== undefined && stamp !== undefined) {
    // A file that was only written again shares its text, and so adds none.
    return { stamp, item: item.digest === earlier?.item.digest ? { ...item, content: earlier.item.content } : item };
  }
  // It is there and cannot be read, which must show as a change and not as nothing.
  return { stamp: "", item: { ...itemOfBytes(path, Buffer.alloc(0)), binary: true, digest: "" } };
}

/** By relative path, without following links. */
function listFiles(folder: string, isIgnored: IsIgnored): Map<string, BigIntStats | undefined> {
  const files = new Map<string, BigIntStats | undefined>();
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
      else if (entry.isFile() || entry.isSymbolicLink()) files.set(path, statsOf(join(folder, path)));
      requireFewEnoughFiles(files.size);
    }
  }
  return files;
}

/** Reads the files under a folder without following links. Those that are as `earlier` saw them are not read again. */
export function scanFolder(folder: string, isIgnored: IsIgnored, earlier?: Scan): Scan {
  const listed = listFiles(folder, isIgnored);
  return new Map(Array.from(listed, ([path, stats]) => [path, scanFile(folder, path, stats, earlier?.get(path))]));
}

/** As `scanFolder`, holding what a run has changed to the limits. */
export function scanAfterRun(folder: string, isIgnored: IsIgnored, before: Scan): Scan {
  const listed = listFiles(folder, isIgnored);
  let [bytes, text] = [0, 0];
  for (const [path, stats] of listed)
    if (stats && stampOf(stats) !== before.get(path)?.stamp) bytes += Math.min(Number(stats.size), HASHED_BYTES);
  requireAtMost(LIMITS.workspaceChangeBytes, bytes, "files");

  const files = new Map<string, ScannedFile>();
  for (const [path, stats] of listed) {
    const file = scanFile(folder, path, stats, before.get(path));
    if (file.item.digest !== before.get(path)?.item.digest) text += textSize(file.item.content);
    requireAtMost(LIMITS.keptRunBytes, text, "text");
    files.set(path, file);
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
