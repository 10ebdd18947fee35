import { z } from "zod";
import { json, type Reply } from "../../kit/reply.ts";
import { rowIn } from "../domain/access.ts";
import { createComment, deleteComment, updateComment } from "../domain/comments.ts";
import type { Comment } from "../entities.ts";
import { renderComment } from "../render/issues.ts";
import { issueKey } from "../tables.ts";
import { bodyOf, direction, queryOf, time } from "./input.ts";
import { type Call, issueAt, operationsOn, repoAt, silently } from "./operation.ts";
import { paged, sortedBy } from "./paging.ts";

const on = operationsOn("comments");

export const commentBody = z.object({ body: z.string() });

const listing = z.object({
  since: time.default(""),
  sort: z.enum(["created", "created_at", "updated"]).optional(),
  direction: direction.default("asc"),
});

/** `direction` counts only together with `sort`. */
export function pagedComments<Row extends Comment>(
  call: Call,
  comments: readonly Row[],
  render: (call: Call, comment: Row) => unknown,
  sortable = true,
): Reply {
  const query = queryOf(call, "IssueComment", listing);
  const recent = comments.filter(({ updatedAt }) => updatedAt >= query.since);
  if (!sortable || query.sort === undefined) return paged(call, recent, render);
  const ordered = sortedBy(recent, (comment) => (query.sort === "updated" ? comment.updatedAt : comment.createdAt));
  return paged(call, ordered, render, query);
}

export function commentAt(call: Call): Comment {
  return rowIn(call.state.comments, repoAt(call), call.param("comment_id"));
}

export const commentRoutes = [
  on("issues/list-comments", (call) =>
    pagedComments(call, call.state.comments.by("issue", issueKey(issueAt(call))), renderComment, false),
  ),
  on("issues/list-comments-for-repo", (call) =>
    pagedComments(call, call.state.comments.by("repo", repoAt(call).id), renderComment),
  ),
  on("issues/get-comment", (call) => json(renderComment(call, commentAt(call)))),
  on("issues/create-comment", (call) =>
    json(renderComment(call, createComment(call, issueAt(call), bodyOf(call, "IssueComment", commentBody).body)), 201),
  ),
  on("issues/update-comment", (call) =>
    json(renderComment(call, updateComment(call, commentAt(call), bodyOf(call, "IssueComment", commentBody).body))),
  ),
  on(
    "issues/delete-comment",
    silently((call) => deleteComment(call, commentAt(call))),
  ),
];
