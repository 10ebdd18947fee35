import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import type { GoogleState } from "../entities.ts";
import type { Message } from "../gmail/entities.ts";
import { listMessages } from "../gmail/listing.ts";
import { bodyOf, headerOf, snippetOf } from "../gmail/mail.ts";
import { addressesIn } from "../gmail/mime.ts";
import { attachmentIdOf, messagesIn } from "../gmail/render.ts";
import { draftMessage } from "../gmail/sending.ts";
import { formatInstant } from "../zones.ts";
import { paging, tool } from "./rest.ts";

const messageFormat = z
  .enum(["MESSAGE_FORMAT_UNSPECIFIED", "MINIMAL", "FULL_CONTENT", "METADATA_ONLY", "PLAIN_TEXT", "RAW"])
  .optional();

function describeMessage(message: Message, format = "FULL_CONTENT"): object {
  if (format === "RAW") throw gap("the format RAW in Gmail's tools");
  const { id, threadId, labelIds, html, attachments } = message;
  const people = (header: string): string[] => addressesIn(headerOf(message, header));
  const recipients = { toRecipients: people("to"), ccRecipients: people("cc"), bccRecipients: people("bcc") };
  const metadata = {
    id,
    threadId,
    labelIds,
    date: formatInstant(message.internalDate, "UTC"),
    sender: people("from")[0],
    ...recipients,
  };
  if (format === "METADATA_ONLY") return metadata;
  const minimal = { ...metadata, subject: headerOf(message, "subject"), snippet: snippetOf(message) };
  if (format === "MINIMAL") return minimal;
  const files = attachments.map(({ filename, mimeType }, at) => ({
    id: attachmentIdOf(message, at),
    filename,
    mimeType,
  }));
  return {
    ...minimal,
    plaintextBody: bodyOf(message),
    htmlBody: format === "PLAIN_TEXT" ? undefined : html,
    attachmentIds: files.map((file) => file.id),
    attachments: files,
  };
}

function withoutDrafts(state: GoogleState, threadId: string): Message[] {
  return messagesIn(state, threadId).filter(({ labelIds }) => !labelIds.includes("DRAFT"));
}

/** The tools name a label by its id, where the API's search takes its name. */
function withLabelNames(state: GoogleState, query: string): string {
  return query.replace(/(?<=\blabel:)\w+/g, (id) => state.labels.get(id)?.name.replace(/\s/g, "-") ?? id);
}

export const readingTools = [
  tool({
    name: "search_threads",
    description:
      "Lists threads that match a Gmail search, with a snippet of each message. Use get_thread for the bodies.",
    op: "read",
    resource: "gmail_threads",
    input: z.object({
      query: z.string().default(""),
      includeTrash: z.boolean().optional(),
      view: z.enum(["THREAD_VIEW_UNSPECIFIED", "THREAD_VIEW_METADATA_ONLY", "THREAD_VIEW_MINIMAL"]).optional(),
      ...paging,
    }),
    run({ query, includeTrash, view, pageSize = 20, pageToken }, session) {
      const { state } = session;
      const wantsDrafts = /(^|[\s({])(in|is):draft/i.test(query);
      const q = `${wantsDrafts ? "" : "-in:draft "}${withLabelNames(state, query)}`;
      const listing = { q, includeSpamTrash: includeTrash, size: Math.min(pageSize, 50), token: pageToken };
      const { items, nextPageToken } = listMessages(session, listing, "threadId");
      const format = view === "THREAD_VIEW_METADATA_ONLY" ? "METADATA_ONLY" : "MINIMAL";
      const threads = items.map(({ threadId: id }) => ({
        id,
        messages: (wantsDrafts ? messagesIn : withoutDrafts)(state, id).map((one) => describeMessage(one, format)),
      }));
      return { threads, nextPageToken };
    },
  }),
  tool({
    name: "get_thread",
    description: "Gets a thread with its messages, but not its drafts.",
    op: "read",
    resource: "gmail_threads",
    input: z.object({ threadId: z.string(), messageFormat }),
    run: ({ threadId: id, messageFormat: format }, { state }) => ({
      id,
      messages: withoutDrafts(state, id).map((one) => describeMessage(one, format)),
    }),
  }),
  tool({
    name: "get_message",
    description: "Gets one message.",
    op: "read",
    resource: "gmail_messages",
    input: z.object({ messageId: z.string(), messageFormat }),
    run: ({ messageId, messageFormat: format }, { state }) =>
      describeMessage(state.messages.require(messageId), format),
  }),
  tool({
    name: "get_draft",
    description: "Gets one draft.",
    op: "read",
    resource: "gmail_drafts",
    input: z.object({ draftId: z.string(), messageFormat }),
    run: ({ draftId: id, messageFormat: format }, { state }) => ({
      ...describeMessage(draftMessage(state, id), format),
      id,
    }),
  }),
  tool({
    name: "list_drafts",
    description: "Lists drafts, optionally those that match a Gmail search.",
    op: "read",
    resource: "gmail_drafts",
    input: z.object({
      query: z.string().optional(),
      view: z.enum(["DRAFT_VIEW_UNSPECIFIED", "DRAFT_VIEW_METADATA_ONLY", "DRAFT_VIEW_FULL"]).optional(),
      ...paging,
    }),
    run({ query, view, pageSize = 20, pageToken }, session) {
      const { items, nextPageToken } = listMessages(session, {
        q: query,
        labelIds: ["DRAFT"],
        size: Math.min(pageSize, 50),
        token: pageToken,
      });
      const format = view === "DRAFT_VIEW_METADATA_ONLY" ? "METADATA_ONLY" : undefined;
      const drafts = items.flatMap((message) =>
        session.state.drafts.by("message", message.id).map(({ id }) => ({ ...describeMessage(message, format), id })),
      );
      return { drafts, nextPageToken };
    },
  }),
];
