import type { ObjectType } from "../entities.ts";
import { unprocessable } from "../errors.ts";
import { bytesOf, commitAt, type Git, objectAt, parsedOnce, writeObject } from "./objects.ts";

export const MODES = { file: "100644", executable: "100755", link: "120000", tree: "40000", submodule: "160000" };

export interface Entry {
  mode: string;
  sha: string;
}

export interface PlacedEntry extends Entry {
  path: string;
}

/** Everything in a tree that is not a folder, by its whole path. */
export type Files = Map<string, Entry>;

export function typeOf({ mode }: Entry): ObjectType {
  return mode === MODES.tree ? "tree" : mode === MODES.submodule ? "commit" : "blob";
}

const parseTree = parsedOnce((object): readonly PlacedEntry[] => {
  const bytes = bytesOf(object);
  const entries: PlacedEntry[] = [];
  for (let at = 0; at < bytes.length; ) {
    const [space, end] = [bytes.indexOf(0x20, at), bytes.indexOf(0, at)];
    if (space < 0 || end < space) throw unprocessable(`Tree ${object.sha} is corrupt`);
    const [mode, path] = [
      bytes.toString("latin1", at, space).replace(/^0/, ""),
      bytes.toString("utf8", space + 1, end),
    ];
    at = end + 21;
    entries.push({ mode, path, sha: bytes.toString("hex", end + 1, at) });
  }
  return entries;
});

export function entriesOf(git: Git, tree: string): readonly PlacedEntry[] {
  return parseTree(objectAt(git, tree, "tree"));
}

/** Every entry at every depth, each folder before what is in it. */
export function* walkTree(git: Git, tree: string, prefix = ""): Generator<PlacedEntry> {
  for (const entry of entriesOf(git, tree)) {
    yield { ...entry, path: prefix + entry.path };
    if (entry.mode === MODES.tree) yield* walkTree(git, entry.sha, `${prefix}${entry.path}/`);
  }
}

export function filesOf(git: Git, tree: string, prefix = ""): Files {
  const files: Files = new Map();
  for (const { path, mode, sha } of walkTree(git, tree, prefix))
    if (mode !== MODES.tree) files.set(path, { mode, sha });
  return files;
}

export function blobsOf(git: Git, commit: string): PlacedEntry[] {
  return [...walkTree(git, commitAt(git, commit).tree)].filter((entry) => typeOf(entry) === "blob");
}

/** The empty path is the tree itself. */
export function entryAt(git: Git, tree: string, path: string): Entry | undefined {
  let entry: Entry | undefined = { mode: MODES.tree, sha: tree };
  for (const name of path === "" ? [] : path.split("/")) {
    entry = entry?.mode === MODES.tree ? entriesOf(git, entry.sha).find((one) => one.path === name) : undefined;
  }
  return entry;
}

export function isValidPath(path: string): boolean {
  return !path.includes("\0") && path.split("/").every((name) => !/^(\.{0,2}|\.git)$/i.test(name));
}

/** A path that would have to be both a file and a folder. */
export function clashIn(files: ReadonlyMap<string, unknown>): string | undefined {
  for (const path of files.keys()) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) {
      if (files.has(path.slice(0, end))) return path.slice(0, end);
    }
  }
  return undefined;
}

export function writeTree(git: Git, files: Files): string {
  const folders = new Map<string, Files>();
  const entries: PlacedEntry[] = [];
  for (const [path, entry] of files) {
    const slash = path.indexOf("/");
    const folder = path.slice(0, slash);
    if (slash < 0) entries.push({ ...entry, path });
    else folders.set(folder, (folders.get(folder) ?? new Map()).set(path.slice(slash + 1), entry));
  }
  for (const [path, inner] of folders) entries.push({ path, mode: MODES.tree, sha: writeTree(git, inner) });
  // Git sorts by bytes, and a folder as if its name ended in a slash.
  const rank = ({ path, mode }: PlacedEntry): Buffer => Buffer.from(mode === MODES.tree ? `${path}/` : path);
  entries.sort((left, right) => Buffer.compare(rank(left), rank(right)));
  const parts = entries.flatMap(({ mode, path, sha }) => [Buffer.from(`${mode} ${path}\0`), Buffer.from(sha, "hex")]);
  return writeObject(git, "tree", Buffer.concat(parts));
}
