import { z } from "zod";
import { json, type Reply } from "../../kit/reply.ts";
import { rowIn } from "../domain/access.ts";
import {
  createReviewComment,
  deleteReviewComment,
  type ReviewCommentInput,
  replyToReviewComment,
  updateReviewComment,
  visibleComments,
} from "../domain/review-comments.ts";
import type { ReviewComment } from "../entities.ts";
import { notFound } from "../errors.ts";
import { renderReviewComment } from "../render/pulls.ts";
import { issueKey } from "../tables.ts";
import { commentBody, pagedComments } from "./comments.ts";
import { bodyOf } from "./input.ts";
import { type Call, operationsOn, pullAt, repoAt, silently } from "./operation.ts";

const on = operationsOn("comments");
const RESOURCE = "PullRequestReviewComment";

const side = z.enum(["LEFT", "RIGHT"]).nullish();
const number = z.int().nullish();
export const placedComment = commentBody.extend({
  path: z.string(),
  line: number,
  side,
  start_line: number,
  start_side: side,
  position: number,
});
const creation = placedComment.extend({
  commit_id: z.string(),
  subject_type: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["line", "file"]))
    .optional(),
});
const replying = z.object({ in_reply_to: number });

export function placeOf({ start_line, start_side, ...rest }: z.infer<typeof placedComment>): ReviewCommentInput {
  return { ...rest, startLine: start_line, startSide: start_side };
}

export function reviewCommentAt(call: Call, id: string | number = call.param("comment_id")): ReviewComment {
  const [comment] = visibleComments(call, [rowIn(call.state.reviewComments, repoAt(call), id)]);
  if (comment === undefined) throw notFound();
  return comment;
}

function replyTo(call: Call, parent: ReviewComment): Reply {
  if (parent.number !== pullAt(call).number) throw notFound("Parent comment not found");
  return json(
    renderReviewComment(call, replyToReviewComment(call, parent, bodyOf(call, RESOURCE, commentBody).body)),
    201,
  );
}

function listReply(call: Call, comments: readonly ReviewComment[]): Reply {
  return pagedComments(call, visibleComments(call, comments), renderReviewComment);
}

export const reviewCommentRoutes = [
  on("pulls/list-review-comments", (call) =>
    listReply(call, call.state.reviewComments.by("pull", issueKey(pullAt(call)))),
  ),
  on("pulls/list-review-comments-for-repo", (call) =>
    listReply(call, call.state.reviewComments.by("repo", repoAt(call).id)),
  ),
  on("pulls/get-review-comment", (call) => json(renderReviewComment(call, reviewCommentAt(call)))),
  on("pulls/create-review-comment", (call) => {
    const { in_reply_to: parentId } = bodyOf(call, RESOURCE, replying);
    if (parentId) return replyTo(call, reviewCommentAt(call, parentId));
    const body = bodyOf(call, RESOURCE, creation);
    const comment = createReviewComment(
      call,
      pullAt(call),
      { ...placeOf(body), wholeFile: body.subject_type === "file" },
      body.commit_id,
    );
    return json(renderReviewComment(call, comment), 201);
  }),
  on("pulls/create-reply-for-review-comment", (call) => replyTo(call, reviewCommentAt(call))),
  on("pulls/update-review-comment", (call) =>
    json(
      renderReviewComment(
        call,
        updateReviewComment(call, reviewCommentAt(call), bodyOf(call, RESOURCE, commentBody).body),
      ),
    ),
  ),
  on(
    "pulls/delete-review-comment",
    silently((call) => deleteReviewComment(call, reviewCommentAt(call))),
  ),
];
