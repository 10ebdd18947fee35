import { mergeBase } from "./history.ts";
import { blobAt, type Commit, commitAt, EMPTY_TREE, type Git } from "./objects.ts";
import { entriesOf, MODES, type PlacedEntry, typeOf } from "./trees.ts";

export interface FileChange {
  /** The new path, or the old one of a file that was removed. */
  path: string;
  before?: PlacedEntry;
  after?: PlacedEntry;
}

/** Past this many pairs of removed and added files, only renames without edits are looked for. */
const MOST_RENAME_PAIRS = 2500;

/** What differs between two trees, with no search for renames. */
export function differences(git: Git, from: string, to: string, prefix = ""): FileChange[] {
  if (from === to) return [];
  const byName = (tree: string): Map<string, PlacedEntry> =>
    new Map(entriesOf(git, tree).map((one) => [one.path, one]));
  const [olds, news] = [byName(from), byName(to)];
  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((name) => {
    const path = prefix + name;
    const pair = [olds.get(name), news.get(name)];
    const [before, after] = pair.map((entry) => (entry && entry.mode !== MODES.tree ? { ...entry, path } : undefined));
    const [oldTree, newTree] = pair.map((entry) => (entry?.mode === MODES.tree ? entry.sha : undefined));
    const inside = differences(git, oldTree ?? EMPTY_TREE, newTree ?? EMPTY_TREE, `${path}/`);
    return before?.sha === after?.sha && before?.mode === after?.mode ? inside : [{ path, before, after }, ...inside];
  });
}

/** The share of the larger file that is in lines the two have in common. */
function similarity(git: Git, left: PlacedEntry, right: PlacedEntry): number {
  if (typeOf(left) !== "blob" || typeOf(right) !== "blob") return 0;
  const [one, other] = [blobAt(git, left.sha).toString("latin1"), blobAt(git, right.sha).toString("latin1")];
  const counts = new Map<string, number>();
  for (const line of one.split(/(?<=\n)/)) counts.set(line, (counts.get(line) ?? 0) + 1);
  let shared = 0;
  for (const line of other.split(/(?<=\n)/)) {
    const count = counts.get(line) ?? 0;
    if (count > 0) shared += line.length;
    counts.set(line, count - 1);
  }
  return shared / Math.max(one.length, other.length, 1);
}

/** What differs between two trees, by path. As in git, a file that moved and kept half its content was renamed. */
export function changedFiles(git: Git, from: string, to: string): FileChange[] {
  const changes = differences(git, from, to);
  const removed = new Set(changes.flatMap(({ before, after }) => (before && !after ? before : [])));
  const isFew = removed.size * changes.filter(({ before }) => !before).length <= MOST_RENAME_PAIRS;
  for (const exactly of isFew ? [true, false] : [true]) {
    for (const change of changes) {
      const { before, after } = change;
      if (before || !after) continue;
      change.before = [...removed].find((old) =>
        exactly ? old.sha === after.sha : similarity(git, old, after) >= 0.5,
      );
      if (change.before) removed.delete(change.before);
    }
  }
  const kept = changes.filter(({ before, after }) => after || (before && removed.has(before)));
  return kept.sort((left, right) => (left.path < right.path ? -1 : 1));
}

export function parentTree(git: Git, { parents: [parent] }: Commit): string {
  return parent === undefined ? EMPTY_TREE : commitAt(git, parent).tree;
}

/** Against its first parent. */
export function changesIn(git: Git, commit: Commit): FileChange[] {
  return changedFiles(git, parentTree(git, commit), commit.tree);
}

/** What `head` changed since it left `base`: git's `base...head`. */
export function changesSince(git: Git, base: string, head: string): FileChange[] {
  return changedFiles(git, mergeBase(git, base, head)?.tree ?? EMPTY_TREE, commitAt(git, head).tree);
}

export function statusOf({ before, after }: FileChange): "added" | "removed" | "renamed" | "modified" {
  return !before ? "added" : !after ? "removed" : before.path === after.path ? "modified" : "renamed";
}

/** Both names of a renamed file count. */
export function pathsOf(changes: readonly FileChange[]): string[] {
  return [...new Set(changes.flatMap(({ before, path }) => [before?.path ?? path, path]))];
}
