import { findCommit, refsUnder, TAGS } from "../domain/revisions.ts";
import type { GitObject, Repo } from "../entities.ts";
import { ancestry } from "../git/history.ts";
import { commitAt, findObject, type Git, gitOf, objectAt, peel, tagAt } from "../git/objects.ts";
import { entriesOf, MODES } from "../git/trees.ts";
import type { GitHubState } from "../tables.ts";

/** A fetch's arguments, which both versions of the protocol spell alike. */
export class FetchRequest {
  readonly #lines: readonly string[][];

  constructor(lines: readonly string[]) {
    this.#lines = lines.map((line) => line.split(" "));
  }

  values(name: string): string[] {
    return this.#lines.flatMap(([first, value]) => (first === name && value ? value : []));
  }

  /** An argument or a capability. */
  has(word: string): boolean {
    return this.#lines.some((words) => words.includes(word));
  }

  get deepens(): boolean {
    return ["deepen", "deepen-since", "deepen-not"].some((name) => this.values(name).length > 0);
  }
}

export interface FetchPlan {
  /** The commits that the client named and that are here too. */
  common: string[];
  /** `shallow` and `unshallow` lines, which move the edge of the client's history. */
  edgeLines: string[];
  objects(): GitObject[];
}

/** Commits up to `depth` deep, not going past those that `isLast`. */
function descend(
  git: Git,
  from: readonly string[],
  isLast: (sha: string) => boolean,
  depth = Number.POSITIVE_INFINITY,
): Set<string> {
  const depths = new Map(from.map((sha) => [sha, 1]));
  for (const [sha, at] of depths) {
    if (at >= depth || isLast(sha)) continue;
    for (const parent of commitAt(git, sha).parents) if (!depths.has(parent)) depths.set(parent, at + 1);
  }
  return new Set(depths.keys());
}

function wantedCommits(
  git: Git,
  repo: Repo,
  request: FetchRequest,
  tips: string[],
  edge: ReadonlySet<string>,
): Set<string> {
  const [depth] = request.values("deepen").map(Number);
  const known = descend(git, tips, (sha) => edge.has(sha));
  if (!request.deepens) return known;
  if (depth !== undefined && request.has("deepen-relative")) {
    return new Set([
      ...known,
      ...descend(
        git,
        [...edge].filter((sha) => known.has(sha)),
        () => false,
        depth + 1,
      ),
    ]);
  }
  const [since = 0] = request.values("deepen-since").map(Number);
  const excluded = ancestry(
    git,
    request.values("deepen-not").flatMap((name) => findCommit(git.state, repo, name)?.sha ?? []),
  );
  const isCut = (sha: string): boolean => excluded.has(sha) || commitAt(git, sha).committer.time < since;
  return descend(git, tips, (sha) => commitAt(git, sha).parents.some(isCut), depth);
}

/** Adds an object and all inside it, but not a commit's parents. */
function gather(git: Git, sha: string, into: Set<string>): void {
  if (into.has(sha)) return;
  into.add(sha);
  const { type } = objectAt(git, sha);
  if (type === "commit") gather(git, commitAt(git, sha).tree, into);
  if (type === "tag") gather(git, tagAt(git, sha).object, into);
  if (type === "tree")
    for (const entry of entriesOf(git, sha)) if (entry.mode !== MODES.submodule) gather(git, entry.sha, into);
}

export function planFetch(state: GitHubState, repo: Repo, request: FetchRequest): FetchPlan {
  const git = gitOf(state, repo);
  const isCommit = (sha: string): boolean => findObject(git, sha)?.type === "commit";
  const [wants, common] = [request.values("want"), request.values("have").filter(isCommit)];
  const edge = new Set(request.values("shallow").filter(isCommit));
  const wanted = wantedCommits(git, repo, request, wants.map((sha) => peel(git, sha).sha).filter(isCommit), edge);
  const edgeLines = [...(request.deepens ? wanted : [])].flatMap((sha) => {
    const isEdge = commitAt(git, sha).parents.some((parent) => !wanted.has(parent));
    return isEdge === edge.has(sha) ? [] : `${isEdge ? "shallow" : "unshallow"} ${sha}`;
  });

  const objects = (): GitObject[] => {
    const seen = new Set<string>();
    for (const sha of descend(git, [...common, ...edge], (one) => edge.has(one))) gather(git, sha, seen);
    const held = seen.size;
    for (const sha of [...wanted, ...wants]) gather(git, sha, seen);
    const sent = new Set([...seen].slice(held));
    for (const tag of request.has("include-tag") ? refsUnder(state, repo, TAGS) : []) {
      if (sent.has(peel(git, tag.sha).sha)) gather(git, tag.sha, seen);
    }
    return [...seen].slice(held).map((sha) => objectAt(git, sha));
  };
  return { common, edgeLines, objects };
}
