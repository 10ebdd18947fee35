import { z } from "zod";
import { can, repoOf } from "../domain/access.ts";
import { addReviewComment, setThreadResolved } from "../domain/review-comments.ts";
import { deletePendingReview, pendingReview, startReview, submitReview } from "../domain/reviews.ts";
import type { Review } from "../entities.ts";
import { notFound } from "../errors.ts";
import { decodeNodeId } from "../node-id.ts";
import { onPull, pullIn, pullPath } from "./pulls.ts";
import {
  brief,
  type Call,
  type GitHubTool,
  inRepo,
  name,
  reaction,
  repoPath,
  required,
  rest,
  text,
  tool,
  whole,
} from "./tool.ts";

const side = z.enum(["LEFT", "RIGHT"]).optional();
const writing = onPull.extend({
  method: z.enum(["create", "submit_pending", "delete_pending", "resolve_thread", "unresolve_thread"]),
  event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]).optional(),
  body: text,
  commitID: text,
  threadId: text,
});

function pendingIn(call: Call, input: z.infer<typeof onPull>): Review {
  const review = pendingReview(call, pullIn(call, input));
  if (review === undefined) throw notFound("No pending review found for the viewer");
  return review;
}

function resolveThread(call: Call, id: string, resolved: boolean): string {
  const decoded = decodeNodeId(id);
  const first = decoded?.type === "PullRequestReviewThread" ? call.state.reviewComments.get(decoded.key) : undefined;
  if (!first || !can(call, repoOf(call.state, first), "read"))
    throw notFound(`Could not resolve to a node with the global id of '${id}'`);
  setThreadResolved(call, first, resolved);
  return `review thread ${resolved ? "resolved" : "unresolved"} successfully`;
}

function writeReview(input: z.infer<typeof writing>, call: Call): string {
  const { method, event, body } = input;
  if (method.endsWith("_thread"))
    return resolveThread(call, required(input.threadId, "threadId"), method === "resolve_thread");
  if (method === "delete_pending") {
    deletePendingReview(call, pendingIn(call, input));
    return "pending pull request review successfully deleted";
  }
  if (method === "submit_pending") {
    submitReview(call, pendingIn(call, input), required(event, "event"), body);
    return "pending pull request review successfully submitted";
  }
  const review = startReview(call, pullIn(call, input), { body, commitId: input.commitID || undefined });
  if (event === undefined) return "pending pull request created";
  submitReview(call, review, event);
  return "pull request review submitted successfully";
}

export const reviewTools: GitHubTool[] = [
  tool({
    name: "pull_request_review_write",
    description:
      "Creates a review, which stays pending without an `event`; submits or deletes the pending one; or resolves a thread.",
    op: ({ method }) => (method === "create" ? "create" : method === "delete_pending" ? "delete" : "update"),
    resource: ({ method }) => (String(method).endsWith("_thread") ? "comments" : "reviews"),
    input: writing,
    run: writeReview,
  }),
  tool({
    name: "add_comment_to_pending_review",
    description: "Adds a comment on a file or on lines of the diff to your pending review.",
    op: "create",
    resource: "comments",
    input: onPull.extend({
      path: name,
      body: name,
      subjectType: z.enum(["FILE", "LINE"]),
      line: whole.optional(),
      side,
      startLine: whole.optional(),
      startSide: side,
    }),
    run(input, call) {
      addReviewComment(call, pendingIn(call, input), { ...input, wholeFile: input.subjectType === "FILE" });
      return "pull request review comment successfully added to pending review";
    },
  }),
  tool({
    name: "add_reply_to_pull_request_comment",
    description: "Replies or reacts to a review comment.",
    op: "create",
    resource: ({ body }) => (body ? "comments" : "reactions"),
    input: inRepo.extend({ commentId: whole, pullNumber: whole.optional(), body: text, reaction }),
    async run(input, call) {
      const { commentId, body, reaction: content } = input;
      const reacted =
        content &&
        (await rest(call, "POST", `${repoPath(input)}/pulls/comments/${commentId}/reactions`, { body: { content } }));
      if (reacted && !body) return brief(reacted);
      const path = pullPath({ ...input, pullNumber: required(input.pullNumber, "pullNumber") });
      return brief(
        await rest(call, "POST", `${path}/comments/${commentId}/replies`, { body: { body: required(body, "body") } }),
      );
    },
  }),
];
