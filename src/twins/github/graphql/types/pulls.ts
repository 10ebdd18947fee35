import { can, repoOf } from "../../domain/access.ts";
import { doubtOnMergeState, mergeStateOf } from "../../domain/merging.ts";
import { bindingRules, findProtection } from "../../domain/protection.ts";
import { changesOf, commitsOf } from "../../domain/pulls.ts";
import { visibleComments } from "../../domain/review-comments.ts";
import { reviewsOf } from "../../domain/reviews.ts";
import { findBranch, gitBehind } from "../../domain/revisions.ts";
import { standingReviews } from "../../domain/verdicts.ts";
import type { Pull, Review, ReviewComment } from "../../entities.ts";
import { statusOf } from "../../git/changes.ts";
import { diffOf, type FileDiff, totalsOf } from "../../git/diff.ts";
import { issueWebUrl } from "../../render/issues.ts";
import { issueKey } from "../../tables.ts";
import { listed } from "../connections.ts";
import {
  asType,
  type Call,
  commitSource,
  type FieldsOf,
  issueSource,
  type PullSource,
  personSource,
  refSource,
  repoSource,
  type Types,
} from "../sources.ts";
import { rollupOf } from "./checks.ts";
import { closingIssues, conversation } from "./issues.ts";

const CHANGE_TYPES = { added: "ADDED", removed: "DELETED", renamed: "RENAMED", modified: "MODIFIED" };

function diffsOf(pull: Pull, { state }: Call): FileDiff[] {
  return changesOf(state, pull).map((change) => diffOf(gitBehind(state, pull), change));
}

/** The first comment of each thread. */
export function threadsOf(pull: Pull, call: Call): ReviewComment[] {
  return visibleComments(call, call.state.reviewComments.by("pull", issueKey(pull))).filter(
    ({ replyToId }) => replyToId === null,
  );
}

function latestOfEach(reviews: Review[]): Review[] {
  return [...new Map(reviews.map((review) => [review.author, review])).values()];
}

/** Null where no review is required and none asks for changes. */
function reviewDecision(pull: Pull, _: unknown, { state }: Call): string | null {
  const verdicts = standingReviews(state, pull).map((review) => review.state);
  const needed = findProtection(state, pull.repoId, pull.baseRef)?.reviews?.count ?? 0;
  if (verdicts.includes("CHANGES_REQUESTED")) return "CHANGES_REQUESTED";
  if (needed === 0) return null;
  return verdicts.filter((verdict) => verdict === "APPROVED").length < needed ? "REVIEW_REQUIRED" : "APPROVED";
}

const PullRequest: FieldsOf<PullSource> = {
  ...conversation,
  permalink: (pull, _, { state }) => issueWebUrl(state, pull),
  isDraft: ({ draft }) => draft,
  baseRefName: ({ baseRef }) => baseRef,
  baseRefOid: ({ baseSha }) => baseSha,
  baseRef: ({ repoId, baseRef }, _, { state }) => refSource(findBranch(state, { id: repoId }, baseRef)),
  baseRepository: (pull, _, { state }) => repoSource(repoOf(state, pull)),
  headRefName: ({ headRef }) => headRef,
  headRefOid: ({ headSha }) => headSha,
  headRef: ({ headRepoId, headRef }, _, { state }) => refSource(findBranch(state, { id: headRepoId }, headRef)),
  headRepository({ headRepoId }, _, { state }) {
    const repo = state.repos.get(headRepoId);
    return repo ? repoSource(repo) : null;
  },
  headRepositoryOwner: ({ headOwner }, _, call) => personSource(headOwner, call),
  isCrossRepository: ({ headRepoId, repoId }) => headRepoId !== repoId,

  merged: ({ mergedAt }) => mergedAt !== null,
  mergedBy: ({ mergedBy }, _, call) => personSource(mergedBy, call),
  mergeCommit: (pull, _, call) =>
    pull.mergeCommitSha && commitSource(repoOf(call.state, pull), pull.mergeCommitSha, call),
  mergeable(pull, _, { state }) {
    const merging = mergeStateOf(state, pull);
    return merging === "unknown" ? "UNKNOWN" : merging === "dirty" ? "CONFLICTING" : "MERGEABLE";
  },
  mergeStateStatus(pull, _, { state, live }) {
    live.noteShown(doubtOnMergeState(state, pull));
    return mergeStateOf(state, pull).toUpperCase();
  },
  viewerCanMergeAsAdmin(pull, _, call) {
    const repo = repoOf(call.state, pull);
    return can(call, repo, "admin") && bindingRules(call, repo, pull.baseRef) === undefined;
  },
  potentialMergeCommit: () => null,
  autoMergeRequest: () => null,
  mergeQueueEntry: () => null,
  isInMergeQueue: () => false,
  isMergeQueueEnabled: () => false,
  closingIssuesReferences: listed(closingIssues, issueSource),

  additions: (pull, _, call) => totalsOf(diffsOf(pull, call)).additions,
  deletions: (pull, _, call) => totalsOf(diffsOf(pull, call)).deletions,
  changedFiles: (pull, _, { state }) => changesOf(state, pull).length,
  files: listed(diffsOf, (diff) => ({ ...diff, changeType: CHANGE_TYPES[statusOf(diff)] })),
  commits: listed(
    (pull, { state }) => commitsOf(state, pull),
    ({ sha }, call, pull) => ({ commit: commitSource(repoOf(call.state, pull), sha, call) }),
  ),
  statusCheckRollup: ({ repoId, headSha }, _, call) => rollupOf(call, repoId, headSha),

  reviewDecision,
  reviews: listed(
    (pull, call, { states, author }: { states?: string[]; author?: string }) =>
      reviewsOf(call, pull).filter(
        (one) =>
          (!states?.length || states.includes(one.state)) &&
          (!author || one.author.toLowerCase() === author.toLowerCase()),
      ),
    asType("PullRequestReview"),
    ["states", "author"],
  ),
  latestReviews: listed(
    (pull, call) =>
      latestOfEach(
        reviewsOf(call, pull).filter(({ state, author }) => state !== "PENDING" && !pull.reviewers.includes(author)),
      ),
    asType("PullRequestReview"),
  ),
  latestOpinionatedReviews: listed(
    (pull, call, { writersOnly }: { writersOnly?: boolean }) =>
      writersOnly
        ? standingReviews(call.state, pull)
        : latestOfEach(reviewsOf(call, pull).filter(({ state }) => state !== "PENDING" && state !== "COMMENTED")),
    asType("PullRequestReview"),
    ["writersOnly"],
  ),
  reviewRequests: listed(
    ({ reviewers, teamIds }, call) => [
      ...reviewers.flatMap((login) => personSource(login, call) ?? []),
      ...teamIds.map((id) => asType("Team")(call.state.teams.require(id))),
    ],
    (requestedReviewer) => ({ requestedReviewer, asCodeOwner: false }),
  ),
  reviewThreads: listed(threadsOf, asType("PullRequestReviewThread")),
};

export const pullTypes: Types = { PullRequest };
