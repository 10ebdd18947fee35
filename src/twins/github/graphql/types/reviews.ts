import { repoOf } from "../../domain/access.ts";
import { issueOf } from "../../domain/issues.ts";
import { currentLine, visibleComments } from "../../domain/review-comments.ts";
import type { OnIssue, Review, ReviewComment } from "../../entities.ts";
import { type GitHubState, issueKey } from "../../tables.ts";
import { listed } from "../connections.ts";
import { asType, type Call, commitSource, type FieldsOf, issueSource, personSource, type Types } from "../sources.ts";
import { anchoredUrl } from "./comments.ts";

const commentSource = asType("PullRequestReviewComment");

export function commentsInThread(first: ReviewComment, call: Call): ReviewComment[] {
  const all = visibleComments(call, call.state.reviewComments.by("pull", issueKey(first)));
  return all.filter(({ id, replyToId }) => (replyToId ?? id) === first.id);
}

export function isOutdated(state: GitHubState, comment: ReviewComment): boolean {
  return comment.line !== null && currentLine(state, comment) === null;
}

/** A pending review has no time of its own. */
function writtenAt(review: Review, _: unknown, { state }: Call): string {
  return review.submittedAt ?? issueOf(state, review).updatedAt;
}

const onPull: FieldsOf<OnIssue & { commitId: string }> = {
  pullRequest: (row, _, call) => issueSource(row, call),
  commit: (row, _, call) => commitSource(repoOf(call.state, row), row.commitId, call),
};

const placed: FieldsOf<ReviewComment> = {
  ...onPull,
  line: (comment, _, { state }) => currentLine(state, comment),
  originalLine: ({ line }) => line,
  originalStartLine: ({ startLine }) => startLine,
  subjectType: ({ line }) => (line === null ? "FILE" : "LINE"),
};

const PullRequestReview: FieldsOf<Review> = {
  ...onPull,
  url: anchoredUrl("pullrequestreview-"),
  createdAt: writtenAt,
  updatedAt: writtenAt,
  publishedAt: ({ submittedAt }) => submittedAt,
  comments: listed(
    (review, { state }) =>
      state.reviewComments.by("pull", issueKey(review)).filter(({ reviewId }) => reviewId === review.id),
    commentSource,
  ),
};

const PullRequestReviewComment: FieldsOf<ReviewComment> = {
  ...placed,
  url: anchoredUrl("discussion_r"),
  outdated: (comment, _, { state }) => isOutdated(state, comment),
  state: ({ reviewId }, _, { state }) =>
    state.reviews.require(reviewId).state === "PENDING" ? "PENDING" : "SUBMITTED",
  replyTo: ({ replyToId }, _, { state }) =>
    replyToId === null ? null : commentSource(state.reviewComments.require(replyToId)),
  pullRequestReview: ({ reviewId }, _, { state }) => asType("PullRequestReview")(state.reviews.require(reviewId)),
};

const PullRequestReviewThread: FieldsOf<ReviewComment> = {
  ...placed,
  isResolved: ({ resolvedBy }) => resolvedBy !== null,
  isCollapsed: ({ resolvedBy }) => resolvedBy !== null,
  isOutdated: (first, _, { state }) => isOutdated(state, first),
  resolvedBy: ({ resolvedBy }, _, call) => personSource(resolvedBy, call),
  diffSide: ({ side }) => side,
  startDiffSide: ({ startSide }) => startSide,
  comments: listed(commentsInThread, commentSource),
};

export const reviewTypes: Types = { PullRequestReview, PullRequestReviewComment, PullRequestReviewThread };
