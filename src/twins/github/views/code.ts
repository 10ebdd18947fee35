import type { Aside } from "../../../world/collection.ts";
import { unlessText } from "../../kit/unread.ts";
import { repoOf } from "../domain/access.ts";
import { accountByEmail } from "../domain/accounts.ts";
import { findBranch, HEADS, shortName, TAGS } from "../domain/revisions.ts";
import { changesIn, changesSince, differences, parentTree, pathsOf, statusOf } from "../git/changes.ts";
import { blobAt, bytesOf, commitAt, type Git, gitOf, isBinary, objectAt, peel } from "../git/objects.ts";
import { blobsOf, type Entry, filesOf, MODES, type PlacedEntry, typeOf } from "../git/trees.ts";
import { fullName, type GitHubState, within } from "../tables.ts";
import { timestamp } from "../time.ts";
import { collection, repoName } from "./collection.ts";

/** Null for a file that was removed, and for a submodule. */
function contentAt(git: Git, name: string, entry: Entry | undefined): { content: string | null } {
  if (entry === undefined || typeOf(entry) !== "blob") return { content: null };
  const bytes = blobAt(git, entry.sha);
  return { content: isBinary(bytes) ? null : bytes.toString("utf8"), ...unlessText(["content"], { name, bytes }) };
}

const FILE_FIELDS = ["key", "repo", "path", "branch", "sha", "mode", "content"] as const;

function fileItem(
  git: Git,
  repo: string,
  branch: string | null,
  entry: PlacedEntry,
): Record<(typeof FILE_FIELDS)[number], string | null> {
  const { path, sha, mode } = entry;
  return { key: `${repo}:${path}`, repo, path, branch, sha, mode, ...contentAt(git, path, entry) };
}

/** What a commit did to files, on whatever branch. A merge did only what none of its parents had done. */
function filesIn(state: GitHubState, sha: string): Aside[] {
  const row = repoOf(state, state.commits.require(sha));
  const git = gitOf(state, row);
  const commit = commitAt(git, sha);
  const others = commit.parents
    .slice(1)
    .map((parent) => new Set(differences(git, commitAt(git, parent).tree, commit.tree).map(({ path }) => path)));
  const show = (entry: PlacedEntry | undefined): object | undefined =>
    entry && fileItem(git, fullName(row), null, entry);
  return differences(git, parentTree(git, commit), commit.tree)
    .filter(({ path }) => others.every((paths) => paths.has(path)))
    .map(({ before, after }) => ({ collection: "files", before: show(before), after: show(after) }));
}

export const code = {
  branches: collection({
    key: "key",
    fields: ["key", "repo", "name", "sha", "protected", "default"],
    automatic: ["key", "repo"],
    from: {
      refs(ref, state) {
        if (!ref.name.startsWith(HEADS)) return null;
        const [repo, name] = [repoName(state, ref), shortName(ref.name)];
        const isProtected = state.protections.get(within(ref.repoId, name)) !== undefined;
        return {
          key: `${repo}:${name}`,
          repo,
          name,
          sha: ref.sha,
          protected: isProtected,
          default: name === repoOf(state, ref).defaultBranch,
        };
      },
    },
  }),
  branch_protections: collection({
    key: "key",
    nouns: ["branch protection"],
    fields: [
      "key",
      "repo",
      "branch",
      "required_checks",
      "strict",
      "required_approvals",
      "dismiss_stale_reviews",
      "enforce_admins",
      "linear_history",
      "conversation_resolution",
      "allow_force_pushes",
      "allow_deletions",
      "locked",
    ],
    automatic: ["key", "repo"],
    from: {
      protections: (rules, state) => ({
        key: `${repoName(state, rules)}:${rules.branch}`,
        repo: repoName(state, rules),
        branch: rules.branch,
        required_checks: rules.checks?.contexts ?? [],
        strict: rules.checks?.strict ?? false,
        required_approvals: rules.reviews?.count ?? null,
        dismiss_stale_reviews: rules.reviews?.dismissStale ?? false,
        enforce_admins: rules.enforceAdmins,
        linear_history: rules.linearHistory,
        conversation_resolution: rules.conversationResolution,
        allow_force_pushes: rules.allowForcePushes,
        allow_deletions: rules.allowDeletions,
        locked: rules.locked,
      }),
    },
  }),
  tags: collection({
    key: "key",
    fields: ["key", "repo", "name", "sha"],
    automatic: ["key", "repo"],
    from: {
      refs(ref, state) {
        if (!ref.name.startsWith(TAGS)) return null;
        const [repo, name] = [repoName(state, ref), shortName(ref.name)];
        return { key: `${repo}:${name}`, repo, name, sha: peel(gitOf(state, repoOf(state, ref)), ref.sha).sha };
      },
    },
  }),
  files: collection({
    key: "key",
    nouns: ["default branch file"],
    fields: FILE_FIELDS,
    automatic: ["branch"],
    from: {
      repos(row, state) {
        const [git, repo, branch] = [gitOf(state, row), fullName(row), row.defaultBranch];
        const tip = findBranch(state, row, branch);
        return (tip ? blobsOf(git, tip.sha) : []).map((entry) => fileItem(git, repo, branch, entry));
      },
    },
  }),
  // What each other branch has changed since it left the default one.
  branch_files: collection({
    key: "key",
    nouns: ["branch file"],
    fields: ["key", "repo", "branch", "path", "status", "sha", "content"],
    // A merge brings the change to the default branch.
    wasUsedUp({ repo, path, sha }, state) {
      const [row] = state.repos.by("name", String(repo).toLowerCase());
      const tip = row && findBranch(state, row, row.defaultBranch);
      return (
        tip !== undefined &&
        row !== undefined &&
        blobsOf(gitOf(state, row), tip.sha).some((entry) => entry.path === path && entry.sha === sha)
      );
    },
    from: {
      refs(ref, state) {
        const row = repoOf(state, ref);
        const [git, repo, branch] = [gitOf(state, row), fullName(row), shortName(ref.name)];
        const base = ref.name.startsWith(HEADS) ? findBranch(state, row, row.defaultBranch) : undefined;
        return (base && base.sha !== ref.sha ? changesSince(git, base.sha, ref.sha) : []).map((change) => {
          const { path, after } = change;
          return {
            key: `${repo}:${branch}:${path}`,
            repo,
            branch,
            path,
            status: statusOf(change),
            sha: after?.sha ?? null,
            ...contentAt(git, path, after),
          };
        });
      },
    },
  }),
  commits: collection({
    key: "sha",
    fields: ["sha", "repo", "message", "author", "date", "files", "parents"],
    automatic: ["repo", "author"],
    aside: ({ sha }, state) => filesIn(state, sha as string),
    from: {
      commits(row, state) {
        const git = gitOf(state, repoOf(state, row));
        const commit = commitAt(git, row.sha);
        const { sha, message, author, committer, parents } = commit;
        const credit = {
          author: accountByEmail(state, author.email)?.login ?? author.name,
          date: timestamp(author.time * 1000),
        };
        const files = pathsOf(changesIn(git, commit));
        return { sha, repo: repoName(state, row), message, ...credit, files, parents, raw: { author, committer } };
      },
    },
  }),
  // Only what the Git Data API made. What a push or the contents API makes shows as commits and files.
  git_objects: collection({
    key: "key",
    nouns: ["git object"],
    fields: ["key", "repo", "sha", "type", "content"],
    automatic: ["key", "repo"],
    from: {
      postedObjects(row, state) {
        const [git, repo, { sha }] = [gitOf(state, repoOf(state, row)), repoName(state, row), row];
        const object = objectAt(git, sha);
        const item = { key: `${repo}:${sha}`, repo, sha, type: object.type };
        if (object.type === "blob") return { ...item, ...contentAt(git, sha, { sha, mode: MODES.file }) };
        const paths = object.type === "tree" ? [...filesOf(git, sha).keys()] : undefined;
        return { ...item, content: paths?.join("\n") ?? bytesOf(object).toString("utf8") };
      },
    },
  }),
};
