import { z } from "zod";
import { content, json, noContent, type Reply } from "../../kit/reply.ts";
import { rowIn } from "../domain/access.ts";
import { accountByEmail } from "../domain/accounts.ts";
import { commentOnCommit, compare, deleteCommitComment, listCommits } from "../domain/commits.ts";
import { findCommit, isEmpty, requireNotEmpty } from "../domain/revisions.ts";
import type { CommitComment } from "../entities.ts";
import { unprocessable } from "../errors.ts";
import { changesIn, type FileChange } from "../git/changes.ts";
import { diffOf, mailPatches, unifiedDiff } from "../git/diff.ts";
import { type Commit, type Git, gitOf } from "../git/objects.ts";
import { renderUser } from "../render/accounts.ts";
import { renderCommit, renderCommitComment, renderFileDiff, renderFullCommit } from "../render/git.ts";
import { encodePath, repoUrl, webUrl } from "../render/site.ts";
import { within } from "../tables.ts";
import { bodyOf, queryOf, time } from "./input.ts";
import { type Call, formatOf, operationsOn, repoAt, silently } from "./operation.ts";
import { paged, sortedBy } from "./paging.ts";

const on = operationsOn("commits");
const onComments = operationsOn("comments");

const text = z.string().optional();
const listing = z.object({
  sha: text,
  path: text,
  author: text,
  committer: text,
  since: time.optional(),
  until: time.optional(),
});
const comment = z.object({ body: z.string(), path: text, position: z.int().optional() });

export function commitNamed(call: Call, name: string): Commit {
  const repo = repoAt(call);
  requireNotEmpty(call.state, repo);
  const commit = findCommit(call.state, repo, name);
  if (commit === undefined) throw unprocessable(`No commit found for SHA: ${name}`);
  return commit;
}

/** Undefined unless the format is `diff` or `patch`. */
export function diffReply(
  format: string | undefined,
  git: Git,
  changes: readonly FileChange[],
  commits: readonly Commit[],
): Reply | undefined {
  if (format !== "diff" && format !== "patch") return undefined;
  return content(
    format === "diff" ? unifiedDiff(git, changes) : mailPatches(git, commits),
    `application/vnd.github.${format}; charset=utf-8`,
  );
}

function comparisonReply(call: Call): Reply {
  const [repo, range] = [repoAt(call), call.param("basehead")];
  const git = gitOf(call.state, repo);
  const [baseName = "", headName = ""] = range.includes("...") ? range.split("...") : [repo.defaultBranch, range];
  const { base, head, mergeBase, ahead, behindBy, changes } = compare(call, repo, baseName, headName);
  const page = `${webUrl(repo)}/compare/${encodePath(range)}`;
  const wrap = (commits: unknown[]): unknown => ({
    url: `${repoUrl(call, repo)}/compare/${encodePath(range)}`,
    html_url: page,
    permalink_url: `${webUrl(repo)}/compare/${base.sha}...${head.sha}`,
    diff_url: `${page}.diff`,
    patch_url: `${page}.patch`,
    base_commit: renderCommit(call, repo, base),
    merge_base_commit: renderCommit(call, repo, mergeBase),
    status: ahead.length > 0 ? (behindBy > 0 ? "diverged" : "ahead") : behindBy > 0 ? "behind" : "identical",
    ahead_by: ahead.length,
    behind_by: behindBy,
    total_commits: ahead.length,
    commits,
    files: changes.map((change) => renderFileDiff(call, repo, head.sha, diffOf(git, change))),
  });
  const render = (_: unknown, commit: Commit): unknown => renderCommit(call, repo, commit);
  const isPaged = call.request.query.has("page") || call.request.query.has("per_page");
  return (
    diffReply(formatOf(call), git, changes, ahead) ??
    (isPaged
      ? paged(call, ahead, render, { wrap })
      : json(wrap(ahead.slice(-250).map((commit) => render(call, commit)))))
  );
}

function contributorsReply(call: Call): Reply {
  const repo = repoAt(call);
  if (isEmpty(call.state, repo)) return noContent();
  const showsAnonymous = /^(1|true)$/i.test(call.request.query.get("anon") ?? "");
  const people = new Map<string, { contributions: number }>();
  for (const { name, email } of listCommits(call.state, repo).map(({ author }) => author)) {
    const login = accountByEmail(call.state, email)?.login;
    const person = login ? renderUser(call, login) : { type: "Anonymous", name, email };
    if (login || showsAnonymous)
      people.set(login ?? email, { ...person, contributions: (people.get(login ?? email)?.contributions ?? 0) + 1 });
  }
  return paged(
    call,
    sortedBy([...people.values()], ({ contributions }) => -contributions),
    (_, person) => person,
  );
}

function commentAt(call: Call): CommitComment {
  return rowIn(call.state.commitComments, repoAt(call), call.param("comment_id"));
}

export const commitRoutes = [
  on("repos/list-commits", (call) => {
    const repo = repoAt(call);
    return paged(call, listCommits(call.state, repo, queryOf(call, "Commit", listing)), (_, commit) =>
      renderCommit(call, repo, commit),
    );
  }),
  on("repos/get-commit", (call) => {
    const [repo, commit] = [repoAt(call), commitNamed(call, call.param("ref"))];
    const git = gitOf(call.state, repo);
    if (formatOf(call) === "sha") return content(commit.sha, "application/vnd.github.sha; charset=utf-8");
    return (
      diffReply(formatOf(call), git, changesIn(git, commit), [commit]) ?? json(renderFullCommit(call, repo, commit))
    );
  }),
  on("repos/compare-commits-with-basehead", comparisonReply),
  operationsOn("users")("repos/list-contributors", contributorsReply),
  onComments("repos/list-commit-comments-for-repo", (call) =>
    paged(call, call.state.commitComments.by("repo", repoAt(call).id), renderCommitComment),
  ),
  onComments("repos/list-comments-for-commit", (call) => {
    const { sha } = commitNamed(call, call.param("commit_sha"));
    return paged(call, call.state.commitComments.by("commit", within(repoAt(call).id, sha)), renderCommitComment);
  }),
  onComments("repos/get-commit-comment", (call) => json(renderCommitComment(call, commentAt(call)))),
  onComments("repos/create-commit-comment", (call) => {
    const { sha } = commitNamed(call, call.param("commit_sha"));
    return json(
      renderCommitComment(
        call,
        commentOnCommit(call, repoAt(call), sha, bodyOf(call, "CommitComment", comment, ["line"])),
      ),
      201,
    );
  }),
  onComments(
    "repos/delete-commit-comment",
    silently((call) => deleteCommitComment(call, commentAt(call))),
  ),
];
