import { z } from "zod";
import type { Tool } from "../../kit/route.ts";
import { isEmail } from "../account.ts";
import type { Google } from "../entities.ts";
import type { Message } from "../gmail/entities.ts";
import { listMessages } from "../gmail/listing.ts";
import { bodyOf, headerOf, snippetOf } from "../gmail/mail.ts";
import { addressesIn, composeMail } from "../gmail/mime.ts";
import { attachmentIdOf, messagesIn } from "../gmail/render.ts";
import { draftMessage, newMessageId, saveDraft } from "../gmail/sending.ts";
import { formatInstant } from "../zones.ts";
import { paging, rest, tool } from "./rest.ts";

const MAILBOX = "/gmail/v1/users/me";

const addresses = z.array(z.string().refine(isEmail, "Expected a plain email address")).default([]);
const messageFormat = z
  .enum(["MESSAGE_FORMAT_UNSPECIFIED", "MINIMAL", "FULL_CONTENT", "METADATA_ONLY", "PLAIN_TEXT"])
  .optional();

function describeMessage(message: Message, format = "FULL_CONTENT"): object {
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
    attachments: files,
  };
}

function labelling(kind: "message" | "thread", verb: "label" | "unlabel"): Tool<Google> {
  const field = `${kind}Id`;
  return tool({
    name: `${verb}_${kind}`,
    description: `${verb === "label" ? "Adds labels to" : "Removes labels from"} a ${kind}. Takes label ids, not names.`,
    op: ({ labelIds }) => (verb === "label" && [labelIds].flat().includes("TRASH") ? "delete" : "update"),
    resource: `gmail_${kind}s`,
    input: z.object({ [field]: z.string().min(1), labelIds: z.array(z.string()) }),
    async run(input, session) {
      const body = { [verb === "label" ? "addLabelIds" : "removeLabelIds"]: input.labelIds };
      await rest(session, "POST", `${MAILBOX}/${kind}s/${encodeURIComponent(String(input[field]))}/modify`, { body });
      return {};
    },
  });
}

export const gmailTools = [
  tool({
    name: "search_threads",
    description:
      "Lists threads that match a Gmail search, with a snippet of each message. Use get_thread for the bodies.",
    op: "read",
    resource: "gmail_threads",
    input: z.object({ query: z.string().optional(), includeTrash: z.boolean().optional(), ...paging }),
    run({ query, includeTrash, pageSize = 20, pageToken }, session) {
      const listing = { q: query, includeSpamTrash: includeTrash, size: Math.min(pageSize, 50), token: pageToken };
      const { items, nextPageToken } = listMessages(session, listing, "threadId");
      const threads = items.map(({ threadId: id }) => ({
        id,
        messages: messagesIn(session.state, id).map((one) => describeMessage(one, "MINIMAL")),
      }));
      return { threads, nextPageToken };
    },
  }),
  tool({
    name: "get_thread",
    description: "Gets a thread with its messages.",
    op: "read",
    resource: "gmail_threads",
    input: z.object({ threadId: z.string(), messageFormat }),
    run: ({ threadId: id, messageFormat: format }, { state }) => ({
      id,
      messages: messagesIn(state, id).map((one) => describeMessage(one, format)),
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
    name: "create_draft",
    description: "Saves a draft, which is not sent. Give replyToMessageId to draft a reply in that message's thread.",
    op: "create",
    resource: "gmail_drafts",
    input: z.object({
      to: addresses,
      cc: addresses,
      bcc: addresses,
      ...z
        .object({ subject: z.string(), body: z.string(), htmlBody: z.string(), replyToMessageId: z.string() })
        .partial().shape,
      attachments: z
        .array(z.object({ content: z.base64(), filename: z.string().optional(), mimeType: z.string().optional() }))
        .default([]),
    }),
    async run({ to, cc, bcc, subject, body, htmlBody, replyToMessageId, attachments }, session) {
      const original = replyToMessageId ? session.state.messages.require(replyToMessageId) : undefined;
      const cited = original && headerOf(original, "message-id");
      const mail = await composeMail({
        to,
        cc,
        bcc,
        subject: subject || (original && headerOf(original, "subject").replace(/^(re: )?/i, "Re: ")),
        text: body,
        html: htmlBody,
        inReplyTo: cited,
        references: cited,
        attachments: attachments.map(({ content, filename, mimeType }) => ({
          content,
          filename,
          contentType: mimeType,
          encoding: "base64",
        })),
        date: new Date(session.clock.now()),
        messageId: newMessageId(session),
      });
      const id = saveDraft(session, mail, original?.threadId);
      return { id, threadId: draftMessage(session.state, id).threadId };
    },
  }),
  tool({
    name: "list_drafts",
    description: "Lists drafts, optionally those that match a Gmail search.",
    op: "read",
    resource: "gmail_drafts",
    input: z.object({ query: z.string().optional(), ...paging }),
    run({ query, pageSize = 20, pageToken }, session) {
      const { items, nextPageToken } = listMessages(session, {
        q: query,
        labelIds: ["DRAFT"],
        size: Math.min(pageSize, 50),
        token: pageToken,
      });
      const drafts = items.flatMap((message) =>
        session.state.drafts.by("message", message.id).map(({ id }) => ({ ...describeMessage(message), id })),
      );
      return { drafts, nextPageToken };
    },
  }),
  tool({
    name: "list_labels",
    description:
      "Lists the user's own labels with their ids. A system label's id is its name, such as INBOX or STARRED.",
    op: "read",
    resource: "gmail_labels",
    input: z.object({}),
    run: (_, { state }) => ({
      labels: state.labels
        .all()
        .filter(({ type }) => type === "user")
        .map(({ id, name }) => ({ labelId: id, name })),
    }),
  }),
  tool({
    name: "create_label",
    description: "Creates a label.",
    op: "create",
    resource: "gmail_labels",
    input: z.object({
      displayName: z.string(),
      color: z.object({ textColor: z.string(), backgroundColor: z.string() }).optional(),
    }),
    async run({ displayName, color }, session) {
      const { id, name } = await rest(session, "POST", `${MAILBOX}/labels`, { body: { name: displayName, color } });
      return { labelId: id, name };
    },
  }),
  labelling("message", "label"),
  labelling("message", "unlabel"),
  labelling("thread", "label"),
  labelling("thread", "unlabel"),
];
