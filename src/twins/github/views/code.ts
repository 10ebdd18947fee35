import { repoOf } from "../domain/access.ts";
import { findBranch, HEADS, shortName, TAGS } from "../domain/revisions.ts";
import { changesSince, statusOf } from "../git/changes.ts";
import { bytesOf, gitOf, objectAt, peel } from "../git/objects.ts";
import { blobsOf, filesOf, MODES } from "../git/trees.ts";
import { fullName, within } from "../tables.ts";
import { collection, repoName } from "./collection.ts";
import {
  COMMIT_FIELDS,
  commitItem,
  contentAt,
  droppedCommits,
  FILE_FIELDS,
  fileItem,
  filesIn,
  isFreshFork,
} from "./git-items.ts";

export const code = {
  branches: collection({
    key: "key",
    fields: ["key", "repo", "name", "sha", "protected", "default"],
    automatic: ["key", "repo"],
    aside: ([before, after], state) =>
      before && after ? droppedCommits(state, String(after.repo), String(before.sha), String(after.sha)) : [],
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
    automatic: ["key", "repo", "branch"],
    identity: ({ path }) => path as string,
    isSideEffect: ([before, after], state) => before === undefined && isFreshFork(state, String(after?.repo)),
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
    isSideEffect([before, after], state) {
      if (before === undefined || after !== undefined) return false;
      const { repo, path, sha } = before;
      const [row] = state.repos.by("name", String(repo).toLowerCase());
      const tip = row && findBranch(state, row, row.defaultBranch);
      return (
        tip !== undefined &&
        row !== undefined &&
        blobsOf(gitOf(state, row), tip.sha).some((entry) => entry.path === path && entry.sha === sha)
      );
    },
    automatic: ["key", "repo"],
    identity: ({ path }) => path as string,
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
    fields: COMMIT_FIELDS,
    automatic: ["repo", "author"],
    aside: ([before, after], state) => (before === undefined ? filesIn(state, String(after?.sha)) : []),
    from: {
      commits: commitItem,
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
