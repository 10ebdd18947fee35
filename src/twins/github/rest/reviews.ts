import { z } from "zod";
import { json } from "../../kit/reply.ts";
import { addReviewComment } from "../domain/review-comments.ts";
import {
  deletePendingReview,
  dismissReview,
  reviewsOf,
  startReview,
  submitReview,
  updateReview,
} from "../domain/reviews.ts";
import type { Review } from "../entities.ts";
import { notFound } from "../errors.ts";
import { renderReview, renderReviewComment } from "../render/pulls.ts";
import { issueKey } from "../tables.ts";
import { commentBody } from "./comments.ts";
import { bodyOf } from "./input.ts";
import { type Call, operationsOn, pullAt } from "./operation.ts";
import { paged } from "./paging.ts";
import { placedComment, placeOf } from "./review-comments.ts";

const on = operationsOn("reviews");

const submission = z.object({ event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]), body: z.string().optional() });
const creation = submission
  .partial()
  .extend({ commit_id: z.string().optional(), comments: z.array(placedComment).default([]) });
const dismissal = z.object({ message: z.string().min(1) });

function reviewAt(call: Call): Review {
  const review = reviewsOf(call, pullAt(call)).find(({ id }) => `${id}` === call.param("review_id"));
  if (review === undefined) throw notFound();
  return review;
}

export const reviewRoutes = [
  on("pulls/list-reviews", (call) => paged(call, reviewsOf(call, pullAt(call)), renderReview)),
  on("pulls/get-review", (call) => json(renderReview(call, reviewAt(call)))),
  on("pulls/create-review", (call) => {
    const { event, body, commit_id: commitId, comments } = bodyOf(call, "PullRequestReview", creation);
    const review = startReview(call, pullAt(call), { body, commitId });
    for (const comment of comments) addReviewComment(call, review, placeOf(comment));
    return json(renderReview(call, event ? submitReview(call, review, event) : review));
  }),
  on(
    "pulls/submit-review",
    (call) => {
      const { event, body } = bodyOf(call, "PullRequestReview", submission);
      return json(renderReview(call, submitReview(call, reviewAt(call), event, body)));
    },
    "update",
  ),
  on("pulls/update-review", (call) =>
    json(renderReview(call, updateReview(call, reviewAt(call), bodyOf(call, "PullRequestReview", commentBody).body))),
  ),
  on("pulls/dismiss-review", (call) =>
    json(renderReview(call, dismissReview(call, reviewAt(call), bodyOf(call, "PullRequestReview", dismissal).message))),
  ),
  on("pulls/delete-pending-review", (call) => {
    const review = reviewAt(call);
    deletePendingReview(call, review);
    return json(renderReview(call, review));
  }),
  operationsOn("comments")("pulls/list-comments-for-review", (call) => {
    const review = reviewAt(call);
    return paged(
      call,
      call.state.reviewComments.by("pull", issueKey(review)).filter(({ reviewId }) => reviewId === review.id),
      renderReviewComment,
    );
  }),
];
