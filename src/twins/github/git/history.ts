import { type Commit, commitAt, type Git } from "./objects.ts";

/** These commits and all that lead to them, going no further than any that `stopsAt`. */
export function ancestry(
  git: Git,
  heads: Iterable<string>,
  stopsAt: (sha: string) => boolean = () => false,
): Set<string> {
  const found = new Set([...heads].filter((sha) => !stopsAt(sha)));
  for (const sha of found) for (const parent of commitAt(git, sha).parents) if (!stopsAt(parent)) found.add(parent);
  return found;
}

/** A commit counts as its own ancestor. */
export function isAncestor(git: Git, ancestor: string, of: string): boolean {
  return ancestry(git, [of]).has(ancestor);
}

/** What `head` has and `base` lacks, oldest first. No commit precedes its parent, whatever their clocks say. */
export function commitsBetween(git: Git, base: string | undefined, head: string): Commit[] {
  const excluded = ancestry(git, base === undefined ? [] : [base]);
  const times = new Map<string, number>();
  const pending = excluded.has(head) ? [] : [head];
  for (let sha = pending.at(-1); sha !== undefined; sha = pending.at(-1)) {
    const { parents, committer } = commitAt(git, sha);
    const waiting = parents.find((parent) => !excluded.has(parent) && !times.has(parent));
    if (waiting !== undefined) {
      pending.push(waiting);
    } else {
      times.set(sha, Math.max(committer.time, ...parents.map((parent) => times.get(parent) ?? 0)));
      pending.pop();
    }
  }
  return [...times].sort((left, right) => left[1] - right[1]).map(([sha]) => commitAt(git, sha));
}

/** Undefined if the two share no history. */
export function mergeBase(git: Git, left: string, right: string): Commit | undefined {
  const shared = ancestry(git, [left]);
  return commitsBetween(git, undefined, right).findLast(({ sha }) => shared.has(sha));
}
