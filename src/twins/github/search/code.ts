import { visibleRepos } from "../domain/access.ts";
import { isSignedBy, listCommits } from "../domain/commits.ts";
import { languageOf } from "../domain/languages.ts";
import { findBranch } from "../domain/revisions.ts";
import type { Repo } from "../entities.ts";
import { blobAt, type Commit, gitOf, isBinary } from "../git/objects.ts";
import { blobsOf, type PlacedEntry } from "../git/trees.ts";
import type { Reading } from "../tables.ts";
import { timestamp } from "../time.ts";
import { type Dialect, equalsIgnoringCase, oneOf, parseQuery, type Test, unquoted, words } from "./query.ts";
import { invalidSearch, numberRange, timeRange } from "./ranges.ts";
import { loginIn, type Ordering, results, scopeQualifiers } from "./results.ts";

export interface FoundFile extends PlacedEntry {
  repo: Repo;
  /** The commit that it was found in. */
  revision: string;
  text: string;
}

export interface FoundCommit extends Commit {
  repo: Repo;
}

/** Only default branches are searched, and forks not at all. */
function searchedTips(reading: Reading): { repo: Repo; revision: string }[] {
  return visibleRepos(reading).flatMap((repo) => {
    const tip = repo.parentId === null ? findBranch(reading.state, repo, repo.defaultBranch) : undefined;
    return tip ? { repo, revision: tip.sha } : [];
  });
}

function has(text: string, part: string): boolean {
  return text.toLowerCase().includes(unquoted(part).toLowerCase());
}

export function searchCode(reading: Reading, text: string): { files: FoundFile[]; terms: string[] } {
  const query = parseQuery<FoundFile>(text, {
    qualifiers: {
      ...scopeQualifiers<FoundFile>(reading, ({ repo }) => repo),
      path:
        (value) =>
        ({ path }) =>
          value === "/" ? !path.includes("/") : has(`/${path}`, `/${unquoted(value).replace(/^\/|\/$/g, "")}/`),
      filename:
        (value) =>
        ({ path }) =>
          has(path.slice(path.lastIndexOf("/") + 1), value),
      extension:
        (value) =>
        ({ path }) =>
          equalsIgnoringCase(path.split(".").at(-1), value.replace(/^\./, "")),
      language:
        (value) =>
        ({ path }) =>
          equalsIgnoringCase(languageOf(path), value) || equalsIgnoringCase(path.split(".").at(-1), value),
      size: (value) => (file) => numberRange(value)(Buffer.byteLength(file.text)),
    },
    unbuilt: ["fork", "symbol", "content", "is"],
    text: (term, places) => (file) =>
      (places.includes("path") && has(file.path, term)) ||
      ((places.length === 0 || places.includes("file")) && has(file.text, term)),
  });
  const files = searchedTips(reading).flatMap((tip) => {
    const git = gitOf(reading.state, tip.repo);
    return blobsOf(git, tip.revision).flatMap((entry) => {
      const bytes = blobAt(git, entry.sha);
      return isBinary(bytes) ? [] : { ...entry, ...tip, text: bytes.toString("utf8") };
    });
  });
  return { files: files.filter(query.matches), terms: query.terms };
}

function signatureQualifiers(reading: Reading, role: "author" | "committer"): Dialect<FoundCommit>["qualifiers"] {
  return {
    [role]: (value: string): Test<FoundCommit> => {
      const login = loginIn(reading, value);
      return (commit) => isSignedBy(reading.state, commit[role], login);
    },
    [`${role}-name`]: (value) => (commit) => has(commit[role].name, value),
    [`${role}-email`]: (value) => (commit) => equalsIgnoringCase(commit[role].email, value),
    [`${role}-date`]: (value) => (commit) => timeRange(value)(timestamp(commit[role].time * 1000)),
  };
}

export function searchCommits(reading: Reading, text: string, ordering: Ordering = {}): FoundCommit[] {
  const query = parseQuery<FoundCommit>(text, {
    qualifiers: {
      ...scopeQualifiers<FoundCommit>(reading, ({ repo }) => repo),
      ...signatureQualifiers(reading, "author"),
      ...signatureQualifiers(reading, "committer"),
      merge: oneOf<FoundCommit>("merge", {
        true: ({ parents }) => parents.length > 1,
        false: ({ parents }) => parents.length < 2,
      }),
      hash:
        (value) =>
        ({ sha }) =>
          sha.startsWith(value),
      parent:
        (value) =>
        ({ parents }) =>
          parents.some((sha) => sha.startsWith(value)),
      tree:
        (value) =>
        ({ tree }) =>
          tree.startsWith(value),
    },
    unbuilt: ["is"],
    text: words<FoundCommit>({ message: ({ message }) => message }),
  });
  if (query.terms.length === 0 && [...query.given.keys()].every((name) => ["repo", "org", "user"].includes(name))) {
    throw invalidSearch(
      "Search text is required when searching commits. Searches that use qualifiers only are not allowed.",
    );
  }
  const commits = searchedTips(reading).flatMap(({ repo }) =>
    listCommits(reading.state, repo)
      .reverse()
      .map((commit) => ({ ...commit, repo })),
  );
  const committed = ({ committer }: Commit): number => committer.time;
  return results(
    commits,
    query,
    { best: committed, "committer-date": committed, "author-date": ({ author }) => author.time },
    ordering,
  );
}
