import { changedFiles } from "./changes.ts";
import { mergeBase } from "./history.ts";
import { mergeText } from "./lines.ts";
import { blobAt, commitAt, type Git, isBinary, writeObject } from "./objects.ts";
import { clashIn, type Entry, type Files, filesOf, writeTree } from "./trees.ts";

/** A merge that is worked out but not stored, so that asking whether one is possible writes nothing. */
export type MergePlan = Map<string, Entry | { mode: string; bytes: Buffer }>;

type Planned = NonNullable<ReturnType<MergePlan["get"]>>;

function isSame(left: Entry | undefined, right: Entry | undefined): boolean {
  return left?.sha === right?.sha && left?.mode === right?.mode;
}

function mergeFile(git: Git, base?: Entry, ours?: Entry, theirs?: Entry): Planned | undefined | "conflict" {
  if (isSame(base, ours)) return theirs;
  if (isSame(base, theirs) || isSame(ours, theirs)) return ours;
  if (!base || !ours || !theirs) return "conflict";
  const sides = [base, ours, theirs];
  if (!sides.every(({ mode }) => mode.startsWith("100"))) return "conflict";
  const contents = sides.map(({ sha }) => blobAt(git, sha));
  if (contents.some(isBinary)) return "conflict";
  // Latin-1 carries any bytes through unchanged.
  const [original = "", our = "", their = ""] = contents.map((bytes) => bytes.toString("latin1"));
  const text = mergeText(original, our, their);
  const mode = ours.mode === base.mode ? theirs.mode : ours.mode;
  return text === undefined ? "conflict" : { mode, bytes: Buffer.from(text, "latin1") };
}

/** Moves each file that one side renamed in the other trees too, so that edits follow it. False on a conflict. */
function followRenames(git: Git, trees: { base: string; side: string }, base: Files, other: Files): boolean {
  for (const { before, path } of changedFiles(git, trees.base, trees.side)) {
    if (!before || before.path === path) continue;
    if (other.has(before.path) === other.has(path)) return false;
    for (const files of [base, other]) {
      const entry = files.get(before.path);
      if (entry) files.set(path, entry).delete(before.path);
    }
  }
  return true;
}

/** A three-way merge of trees. Undefined if they conflict. */
export function planTreeMerge(git: Git, baseTree: string, ourTree: string, theirTree: string): MergePlan | undefined {
  const [base, ours, theirs] = [filesOf(git, baseTree), filesOf(git, ourTree), filesOf(git, theirTree)];
  if (!followRenames(git, { base: baseTree, side: ourTree }, base, theirs)) return undefined;
  if (!followRenames(git, { base: baseTree, side: theirTree }, base, ours)) return undefined;
  const plan: MergePlan = new Map();
  for (const path of new Set([...ours.keys(), ...theirs.keys()])) {
    const merged = mergeFile(git, base.get(path), ours.get(path), theirs.get(path));
    if (merged === "conflict") return undefined;
    if (merged) plan.set(path, merged);
  }
  return clashIn(plan) === undefined ? plan : undefined;
}

/** The same for two commits. Undefined too if they share no history. */
export function planMerge(git: Git, ours: string, theirs: string): MergePlan | undefined {
  const base = mergeBase(git, ours, theirs);
  return base && planTreeMerge(git, base.tree, commitAt(git, ours).tree, commitAt(git, theirs).tree);
}

export function writePlan(git: Git, plan: MergePlan): string {
  const stored = (entry: Planned): Entry =>
    "sha" in entry ? entry : { mode: entry.mode, sha: writeObject(git, "blob", entry.bytes) };
  return writeTree(git, new Map(Array.from(plan, ([path, entry]) => [path, stored(entry)])));
}
