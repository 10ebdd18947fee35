import {
  addReviewComment,
  type ReviewCommentInput,
  replyToReviewComment,
  setThreadResolved,
} from "../../domain/review-comments.ts";
import { pendingReview, type ReviewEvent, startReview, submitReview } from "../../domain/reviews.ts";
import type { Review } from "../../entities.ts";
import { unprocessable } from "../../errors.ts";
import { rowAt } from "../nodes.ts";
import { asType, type Call } from "../sources.ts";
import { type Mutation, type Mutations, mutation, pullAt } from "./mutation.ts";

interface ReviewAddress {
  pullRequestId?: string;
  pullRequestReviewId?: string;
}

interface NewReview {
  pullRequestId: string;
  event?: string;
  body?: string;
  commitOID?: string;
  comments?: (ReviewCommentInput | null)[];
  threads?: (ReviewCommentInput | null)[];
}

const ADDRESS = ["pullRequestId", "pullRequestReviewId"] as const;
const reviewSource = asType("PullRequestReview");
const threadSource = asType("PullRequestReviewThread");

function submitted(call: Call, review: Review, event: string, body?: string): Review {
  if (event === "DISMISS") throw unprocessable("A review cannot be submitted as dismissed");
  return submitReview(call, review, event as ReviewEvent, body);
}

function pendingAt(call: Call, { pullRequestId = "", pullRequestReviewId }: ReviewAddress): Review | undefined {
  return pullRequestReviewId
    ? rowAt(call, pullRequestReviewId, "PullRequestReview")
    : pendingReview(call, pullAt(call, pullRequestId));
}

function resolving(resolved: boolean): Mutation {
  return mutation<{ threadId: string }>(["threadId"], ({ threadId }, call) => ({
    thread: threadSource(setThreadResolved(call, rowAt(call, threadId, "PullRequestReviewThread"), resolved)),
  }));
}

export const reviewMutations: Mutations = {
  addPullRequestReview: mutation<NewReview>(
    ["pullRequestId", "event", "body", "commitOID", "comments", "threads"],
    ({ pullRequestId, event, body, commitOID, comments = [], threads = [] }, call) => {
      const review = startReview(call, pullAt(call, pullRequestId), { body, commitId: commitOID });
      for (const comment of [...comments, ...threads]) if (comment) addReviewComment(call, review, comment);
      const node = reviewSource(event ? submitted(call, review, event) : review);
      return { pullRequestReview: node, reviewEdge: { node } };
    },
  ),
  submitPullRequestReview: mutation<ReviewAddress & { event: string; body?: string }>(
    [...ADDRESS, "event", "body"],
    (input, call) => {
      const review = pendingAt(call, input);
      if (review === undefined) throw unprocessable("There is no pending review to submit");
      return { pullRequestReview: reviewSource(submitted(call, review, input.event, input.body)) };
    },
  ),
  addPullRequestReviewThread: mutation<ReviewAddress & ReviewCommentInput & { subjectType?: string }>(
    [...ADDRESS, "body", "path", "line", "side", "startLine", "startSide", "subjectType"],
    (input, call) => {
      const review = pendingAt(call, input) ?? startReview(call, pullAt(call, input.pullRequestId ?? ""));
      if (review.state !== "PENDING") throw unprocessable("Review has already been submitted");
      return {
        thread: threadSource(addReviewComment(call, review, { ...input, wholeFile: input.subjectType === "FILE" })),
      };
    },
  ),
  addPullRequestReviewThreadReply: mutation<{ pullRequestReviewThreadId: string; body: string }>(
    ["pullRequestReviewThreadId", "body"],
    ({ pullRequestReviewThreadId, body }, call) => {
      const first = rowAt(call, pullRequestReviewThreadId, "PullRequestReviewThread");
      return { comment: asType("PullRequestReviewComment")(replyToReviewComment(call, first, body)) };
    },
  ),
  resolveReviewThread: resolving(true),
  unresolveReviewThread: resolving(false),
};
