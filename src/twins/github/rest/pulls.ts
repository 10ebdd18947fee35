import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import { json, noContent, type Reply } from "../../kit/reply.ts";
import { ISSUE_ORDERS } from "../domain/issue-lists.ts";
import { issueOf } from "../domain/issues.ts";
import { doubtOnMergeState, mergePull, updatePullBranch } from "../domain/merging.ts";
import { isOpen } from "../domain/pull-branches.ts";
import {
  changesOf,
  commitsOf,
  createPull,
  type Reviewers,
  removeReviewers,
  requestReviewers,
  updatePull,
} from "../domain/pulls.ts";
import { gitBehind } from "../domain/revisions.ts";
import type { Pull } from "../entities.ts";
import { notFound } from "../errors.ts";
import { diffOf } from "../git/diff.ts";
import { renderCommit, renderFileDiff } from "../render/git.ts";
import { renderFullPull, renderPull, renderRequested } from "../render/pulls.ts";
import { commitNamed, diffReply } from "./commits.ts";
import { bodyOf, direction, openState, queryOf, stateFilter } from "./input.ts";
import { type Call, formatOf, operationsOn, pullAt, repoAt } from "./operation.ts";
import { paged, sortedBy } from "./paging.ts";

const on = operationsOn("pulls");

const text = z.string().optional();
const shared = { title: text, body: z.string().nullish(), maintainer_can_modify: z.boolean().optional() };
const creation = z.object({
  ...shared,
  head: z.string(),
  head_repo: text,
  base: z.string(),
  draft: z.boolean().optional(),
  issue: z.int().optional(),
});
const changes = z.object({ ...shared, state: openState.optional(), base: text });
const listing = z.object({
  state: stateFilter,
  head: text,
  base: text,
  sort: z.enum(["created", "updated", "popularity", "long-running"]).catch("created"),
  direction: direction.optional(),
});
const merging = z.object({
  commit_title: z.string().nullish(),
  commit_message: z.string().nullish(),
  sha: z.string().nullish(),
  merge_method: z.enum(["merge", "squash", "rebase"]).optional(),
});
const reviewers = z.object({
  reviewers: z.array(z.string()).optional(),
  team_reviewers: z.array(z.string()).optional(),
});
const branchUpdate = z.object({ expected_head_sha: z.string().nullish() });

function listReply(call: Call): Reply {
  const {
    state,
    head = "",
    base,
    sort,
    direction: order = sort === "created" ? "desc" : "asc",
  } = queryOf(call, "PullRequest", listing);
  if (sort === "long-running") throw gap("sorting pull requests by long-running");
  // GitHub ignores a head that names no owner.
  const [owner, branch] = head.split(":");
  const pulls = call.state.pulls.by("repo", repoAt(call).id).filter((pull) => {
    const isHead =
      branch === undefined || (pull.headOwner.toLowerCase() === owner?.toLowerCase() && pull.headRef === branch);
    return (
      isHead &&
      pull.baseRef === (base ?? pull.baseRef) &&
      (state === "all" || isOpen(call.state, pull) === (state === "open"))
    );
  });
  const rank = ISSUE_ORDERS[sort === "popularity" ? "comments" : sort];
  return paged(
    call,
    sortedBy(pulls, (pull) => rank(issueOf(call.state, pull))),
    renderPull,
    { direction: order },
  );
}

function reviewersIn(call: Call): Reviewers {
  const body = bodyOf(call, "PullRequest", reviewers);
  return { logins: body.reviewers, teams: body.team_reviewers };
}

export function pullDiffReply({ state }: Call, pull: Pull, format: string | undefined): Reply | undefined {
  return format ? diffReply(format, gitBehind(state, pull), changesOf(state, pull), commitsOf(state, pull)) : undefined;
}

export const pullRoutes = [
  on("pulls/list", listReply),
  on("pulls/get", (call) => {
    const pull = pullAt(call);
    const diff = pullDiffReply(call, pull, formatOf(call));
    if (diff === undefined) call.live.noteShown(doubtOnMergeState(call.state, pull));
    return diff ?? json(renderFullPull(call, pull));
  }),
  on("pulls/create", (call) => {
    const [repo, body] = [repoAt(call), bodyOf(call, "PullRequest", creation)];
    const pull = createPull(call, repo, {
      ...body,
      headRepo: body.head_repo,
      maintainerCanModify: body.maintainer_can_modify,
    });
    return json(renderFullPull(call, pull), 201);
  }),
  on("pulls/update", (call) => {
    const { maintainer_can_modify: maintainerCanModify, ...body } = bodyOf(call, "PullRequest", changes);
    return json(renderFullPull(call, updatePull(call, pullAt(call), { ...body, maintainerCanModify })));
  }),
  on("pulls/list-commits", (call) => {
    const repo = repoAt(call);
    return paged(call, commitsOf(call.state, pullAt(call)), (_, commit) => renderCommit(call, repo, commit));
  }),
  on("pulls/list-files", (call) => {
    const [repo, pull] = [repoAt(call), pullAt(call)];
    return paged(call, changesOf(call.state, pull), (_, change) =>
      renderFileDiff(call, repo, pull.headSha, diffOf(gitBehind(call.state, pull), change)),
    );
  }),
  on("pulls/check-if-merged", (call) => {
    if (pullAt(call).mergedAt === null) throw notFound();
    return noContent();
  }),
  on("pulls/merge", (call) => {
    const {
      commit_title: title,
      commit_message: message,
      sha,
      merge_method: method,
    } = bodyOf(call, "PullRequest", merging);
    const { mergeCommitSha } = mergePull(call, pullAt(call), { title, message, sha, method });
    return json({ sha: mergeCommitSha, merged: true, message: "Pull Request successfully merged" });
  }),
  on("pulls/update-branch", (call) => {
    updatePullBranch(call, pullAt(call), bodyOf(call, "PullRequest", branchUpdate).expected_head_sha);
    return json({ message: "Updating pull request branch.", url: renderPull(call, pullAt(call)).html_url }, 202);
  }),
  on("pulls/list-requested-reviewers", (call) => json(renderRequested(call, pullAt(call)))),
  on(
    "pulls/request-reviewers",
    (call) => json(renderPull(call, requestReviewers(call, pullAt(call), reviewersIn(call))), 201),
    "update",
  ),
  on(
    "pulls/remove-requested-reviewers",
    (call) => json(renderPull(call, removeReviewers(call, pullAt(call), reviewersIn(call)))),
    "update",
  ),
  on("repos/list-pull-requests-associated-with-commit", (call) => {
    const { state } = call;
    const { sha } = commitNamed(call, call.param("commit_sha"));
    const live = state.pulls
      .by("repo", repoAt(call).id)
      .filter((pull) => pull.mergedAt !== null || isOpen(state, pull));
    return paged(
      call,
      live.filter((pull) => pull.mergeCommitSha === sha || commitsOf(state, pull).some((commit) => commit.sha === sha)),
      renderPull,
    );
  }),
];
