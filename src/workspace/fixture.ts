import * as fs from "node:fs";
import { join } from "node:path";
import { CheckpointError, describeError, InputError, SetupError } from "../errors.ts";
import { displayPath } from "../files/read-text.ts";
import { makeTempFolder, removeTempFolder, removeTempFolderInTurns } from "../files/temp-folder.ts";
import { digestOf, sha256 } from "../record/digest.ts";
import type { Snapshot, TwinState } from "../record/state.ts";
import { diffCollections } from "../world/diff.ts";
import { snapshotOf } from "../world/seed.ts";
import { filesCollection, itemOfFile, itemOfLink } from "./file-item.ts";
import { type IsIgnored, readIgnoreRules } from "./ignore-rules.ts";
import { type Entry, layoutOf } from "./layout.ts";
import { itemsOf, requireFewEnoughFiles, type ScannedFile, scanAfterRun, stampOf } from "./scan.ts";

/** The folder that a scenario's `workspace` names, as it was when the scenario was read. */
export interface Fixture {
  folder: string;
  snapshot: Snapshot;
  /** Equal for equal files, whatever their line ends. */
  id: string;
  copy(): Workspace;
}

/** One run's throwaway copy. */
export interface Workspace {
  folder: string;
  observe(): TwinState;
  remove(): Promise<void>;
}

interface Layout {
  entries: Entry[];
  tracked: Map<string, ScannedFile>;
  isIgnored: IsIgnored;
}

function readLayout(root: string): Layout {
  const layout: Layout = { entries: [], tracked: new Map(), isIgnored: readIgnoreRules(root) };
  for (const entry of layoutOf(root, layout.isIgnored)) {
    layout.entries.push(entry);
    if (!entry.tracked || entry.kind === "folder") continue;
    const { path } = entry;
    const item = entry.kind === "link" ? itemOfLink(path, entry.target) : itemOfFile(path, entry.source, entry.stats);
    requireFewEnoughFiles(layout.tracked.set(path, { item, stamp: "" }).size);
  }
  return layout;
}

function place(entry: Entry, destination: string): void {
  if (entry.kind === "folder") fs.mkdirSync(destination);
  else if (entry.kind === "link") fs.symlinkSync(entry.target, destination, entry.toFolder ? "dir" : "file");
  else {
    const now = fs.statSync(entry.source, { bigint: true, throwIfNoEntry: false });
    if (entry.tracked && (now === undefined || stampOf(now) !== stampOf(entry.stats))) {
      throw new SetupError("This file of the workspace changed after the scenario was read.", {
        file: displayPath(entry.source),
      });
    }
    if (now === undefined) return;
    fs.copyFileSync(entry.source, destination, fs.constants.COPYFILE_FICLONE);
    // Build tools compare times, and an old time makes any edit show at once.
    fs.utimesSync(destination, now.atime, now.mtime);
  }
}

function copyOf({ entries, tracked, isIgnored }: Layout, seed: Snapshot): Workspace {
  const folder = fs.realpathSync(makeTempFolder("workspace"));
  const copied = new Map<string, ScannedFile>();
  try {
    for (const entry of entries) {
      const destination = join(folder, entry.path);
      place(entry, destination);
      const item = tracked.get(entry.path)?.item;
      if (item) copied.set(entry.path, { item, stamp: stampOf(fs.lstatSync(destination, { bigint: true })) });
    }
  } catch (error) {
    removeTempFolder(folder);
    throw error;
  }
  return {
    folder,
    observe() {
      const files = filesCollection(itemsOf(scanAfterRun(folder, isIgnored, copied).values()));
      return { seed, writes: [], changes: diffCollections(seed.collections, { files }) };
    },
    remove: () => removeTempFolderInTurns(folder),
  };
}

export function readFixture(folder: string): Fixture {
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`The workspace ${displayPath(folder)} is not a folder that exists.`, {
      hint: "It is looked for beside the scenario, and then in the working directory.",
    });
  }
  let layout: Layout;
  try {
    layout = readLayout(fs.realpathSync(folder));
  } catch (cause) {
    if (cause instanceof CheckpointError) throw cause;
    throw new InputError(`The workspace cannot be read: ${describeError(cause)}.`, { cause });
  }
  const items = itemsOf(layout.tracked.values());
  const snapshot = snapshotOf({ files: filesCollection(items) });
  const id = digestOf(items.map(({ path, content, digest }) => [path, content === "" ? digest : sha256(content)]));
  return { folder, snapshot, id, copy: () => copyOf(layout, snapshot) };
}
