import { z } from "zod";
import { accountOf } from "../account.ts";
import type { GoogleScope, GoogleState } from "../entities.ts";
import { invalid, notFound } from "../errors.ts";
import { parseBody } from "../http/input.ts";
import { type Call, creates, deletes, operations, reads, updates } from "../http/operations.ts";
import { pageOf } from "../http/pages.ts";
import { escapeHtml } from "../words.ts";
import { isoOf } from "../zones.ts";
import { insufficientPermissions } from "./access.ts";
import type { Comment } from "./entities.ts";
import { renderUser } from "./render.ts";
import { namedFile } from "./routes.ts";
import { isResolved } from "./views.ts";

/** These methods refuse a request that names no fields. */
const NO_DEFAULT = "";

const CommentInput = z.object({
  content: z.string().min(1),
  anchor: z.string().optional(),
  quotedFileContent: z.object({ value: z.string(), mimeType: z.string().optional() }).optional(),
});
const ReplyInput = z.object({ content: z.string().default(""), action: z.enum(["resolve", "reopen"]).optional() });

export function addComment(
  { state, ids, clock }: GoogleScope,
  given: Pick<Comment, "fileId" | "content"> & Partial<Comment>,
): Comment {
  const id = `AAAB${String(ids.next("comment")).padStart(7, "0")}`;
  return state.comments.put({
    id,
    replyTo: null,
    author: accountOf(state).email,
    created: clock.now(),
    modified: clock.now(),
    ...given,
  });
}

function render(state: GoogleState, comment: Comment): object {
  const { fileId: _, replyTo, author, created, modified, ...plain } = comment;
  const replies = state.comments.by("replyTo", comment.id).map((reply) => render(state, reply));
  return {
    ...plain,
    htmlContent: escapeHtml(comment.content),
    author: renderUser(state, author),
    createdTime: isoOf(created),
    modifiedTime: isoOf(modified),
    deleted: false,
    ...(replyTo === null
      ? { kind: "drive#comment", resolved: isResolved(state, comment), replies }
      : { kind: "drive#reply" }),
  };
}

function named(call: Call): Comment {
  const comment = call.state.comments.get(call.param("commentId"));
  if (comment?.fileId !== namedFile(call).id || comment.replyTo !== null)
    throw notFound(`Comment not found: ${call.param("commentId")}.`);
  return comment;
}

function own(call: Call): Comment {
  const comment = named(call);
  if (comment.author !== accountOf(call.state).email) throw insufficientPermissions();
  return comment;
}

function list({ state, query }: Call, field: string, all: readonly Comment[]): object {
  query.unsupported("includeDeleted", "startModifiedTime");
  const paging = { token: query.text("pageToken"), size: query.size("pageSize", 20, 100) };
  const { items, nextPageToken } = pageOf(all, { ...paging, rank: ({ id }) => [id] });
  return { nextPageToken, [field]: items.map((comment) => render(state, comment)) };
}

export const commentRoutes = operations("drive", "drive_comments", {
  "comments.list": reads((call) => {
    const comments = call.state.comments.by("file", namedFile(call).id).filter(({ replyTo }) => replyTo === null);
    return { kind: "drive#commentList", ...list(call, "comments", comments) };
  }, NO_DEFAULT),
  "comments.get": reads((call) => render(call.state, named(call)), NO_DEFAULT),
  "comments.create": creates((call) => {
    const fileId = namedFile(call, "commenter").id;
    return render(call.state, addComment(call, { fileId, ...parseBody(CommentInput, call.body) }));
  }, NO_DEFAULT),
  "comments.update": updates((call) => {
    const { content } = parseBody(CommentInput, call.body);
    return render(call.state, call.state.comments.update(own(call).id, { content, modified: call.clock.now() }));
  }, NO_DEFAULT),
  "comments.delete": deletes((call) => {
    const comment = own(call);
    for (const { id } of [comment, ...call.state.comments.by("replyTo", comment.id)]) call.state.comments.delete(id);
  }),
  "replies.list": reads(
    (call) => ({
      kind: "drive#replyList",
      ...list(call, "replies", call.state.comments.by("replyTo", named(call).id)),
    }),
    NO_DEFAULT,
  ),
  "replies.create": creates((call) => {
    const reply = parseBody(ReplyInput, call.body);
    if (!reply.content && !reply.action) throw invalid("A reply needs content or an action.", "required");
    return render(
      call.state,
      addComment(call, { fileId: namedFile(call, "commenter").id, replyTo: named(call).id, ...reply }),
    );
  }, NO_DEFAULT),
});
