import { z } from "zod";
import { TwinError } from "../../kit/errors.ts";
import { content } from "../../kit/reply.ts";
import type { Route } from "../../kit/route.ts";
import type { Discord } from "../context.ts";
import { listMessages, readMessage } from "../domain/message-history.ts";
import { bulkDelete, deleteMessage, whereIn } from "../domain/message-removal.ts";
import { crosspostMessage, editMessage, sendMessage, writableChat } from "../domain/messages.ts";
import { listPins, setPinned } from "../domain/pins.ts";
import { addReaction, clearReactions, reactorsOf, removeReaction } from "../domain/reactions.ts";
import { messagePayload, nonceOf } from "../payloads/message.ts";
import { userById } from "../payloads/people.ts";
import { readUploads } from "../request-body.ts";
import { pageById, timestamp } from "../snowflake.ts";
import { messageContent, newMessage } from "./message-schemas.ts";
import { type Call, operation } from "./operation.ts";
import { idPage, integer, maybe, oneOf, snowflake, time } from "./validation.ts";

const CHANNEL = "/channels/{channel_id}";
const MESSAGE = `${CHANNEL}/messages/{message_id}`;
const REACTION = `${MESSAGE}/reactions/{emoji}`;
const UPDATE = { op: "update" } as const;

const history = idPage(100, 50).extend({ around: maybe(snowflake) });
const reactorPage = idPage(100, 25)
  .omit({ before: true })
  .extend({ type: oneOf(0, 1).default(0) });
const pinPage = z.object({ before: maybe(time), limit: integer(1, 50).default(50) });
const messageIds = z.object({ messages: z.array(snowflake) });

function target(call: Call): [Call, string, string] {
  return [call, call.id("channel"), call.id("message")];
}

function pinRoutes(path: string, prefix: string): Route<Discord>[] {
  return [
    operation(`PUT ${path}`, `${prefix}create_pin`, "messages", (call) => setPinned(...target(call), true)),
    operation(`DELETE ${path}`, `${prefix}delete_pin`, "messages", (call) => setPinned(...target(call), false), UPDATE),
  ];
}

export const messageRoutes = [
  operation(`GET ${CHANNEL}/messages`, "list_messages", "messages", (call) =>
    listMessages(call, call.id("channel"), call.query(history)).map((message) => messagePayload(call, message)),
  ),
  operation(`GET ${MESSAGE}`, "get_message", "messages", (call) =>
    messagePayload(call, readMessage(...target(call)).message),
  ),
  operation(`POST ${CHANNEL}/messages`, "create_message", "messages", (call) => {
    const message = sendMessage(call, call.id("channel"), {
      ...call.body(newMessage),
      uploads: readUploads(call.request),
    });
    return { ...messagePayload(call, message), ...nonceOf(message) };
  }),
  operation(`PATCH ${MESSAGE}`, "update_message", "messages", (call) => {
    const changes = { ...call.body(messageContent), uploads: readUploads(call.request) };
    return messagePayload(call, editMessage(...target(call), changes));
  }),
  operation(`DELETE ${MESSAGE}`, "delete_message", "messages", (call) => deleteMessage(...target(call))),
  operation(
    `POST ${CHANNEL}/messages/bulk-delete`,
    "bulk_delete_messages",
    "messages",
    (call) => bulkDelete(call, call.id("channel"), call.body(messageIds).messages),
    { op: "delete" },
  ),
  operation(
    `POST ${MESSAGE}/crosspost`,
    "crosspost_message",
    "messages",
    (call) => messagePayload(call, crosspostMessage(...target(call))),
    UPDATE,
  ),
  operation(
    `POST ${CHANNEL}/typing`,
    "trigger_typing_indicator",
    "channels",
    (call) => {
      const channel = writableChat(call, call.id("channel"));
      const started = { ...whereIn(channel), user_id: call.me, timestamp: Math.floor(call.clock.now() / 1000) };
      call.emit("TYPING_START", { channel }, () => started);
    },
    // It leaves nothing behind, and bots show it while they only look things up.
    { op: "read" },
  ),

  operation(`GET ${CHANNEL}/messages/pins`, "list_pins", "messages", (call) => {
    const { before = Number.POSITIVE_INFINITY, limit } = call.query(pinPage);
    const pins = listPins(call, call.id("channel")).filter(({ pinnedAt }) => pinnedAt < before);
    const items = pins
      .slice(0, limit)
      .map(({ message, pinnedAt }) => ({ pinned_at: timestamp(pinnedAt), message: messagePayload(call, message) }));
    return { items, has_more: pins.length > limit };
  }),
  operation(`GET ${CHANNEL}/pins`, "deprecated_list_pins", "messages", (call) =>
    listPins(call, call.id("channel"))
      .slice(0, 50)
      .map(({ message }) => messagePayload(call, message)),
  ),
  ...pinRoutes(`${CHANNEL}/messages/pins/{message_id}`, ""),
  ...pinRoutes(`${CHANNEL}/pins/{message_id}`, "deprecated_"),

  operation(`GET ${REACTION}`, "list_message_reactions_by_emoji", "reactions", (call) => {
    const { type, ...range } = call.query(reactorPage);
    const reactors = reactorsOf(readMessage(...target(call)).message, call.param("emoji"));
    // Type 1 asks for super reactions, which nobody here has.
    return pageById(type === 0 ? reactors : [], String, range).map((id) => userById(call.state, id));
  }),
  operation(
    `PUT ${REACTION}/@me`,
    "add_my_message_reaction",
    "reactions",
    (call) => addReaction(...target(call), call.param("emoji")),
    { op: "create" },
  ),
  operation(`DELETE ${REACTION}/@me`, "delete_my_message_reaction", "reactions", (call) =>
    removeReaction(...target(call), call.param("emoji"), call.me),
  ),
  operation(`DELETE ${REACTION}/{user_id}`, "delete_user_message_reaction", "reactions", (call) =>
    removeReaction(...target(call), call.param("emoji"), call.id("user")),
  ),
  operation(`DELETE ${REACTION}`, "delete_all_message_reactions_by_emoji", "reactions", (call) =>
    clearReactions(...target(call), call.param("emoji")),
  ),
  operation(`DELETE ${MESSAGE}/reactions`, "delete_all_message_reactions", "reactions", (call) =>
    clearReactions(...target(call)),
  ),
];

/** On Discord's file server, outside /api. */
export const attachmentRoute: Route<Discord> = {
  route: "GET /attachments/{channel_id}/{attachment_id}/{filename}",
  operation: "download_attachment",
  op: "read",
  resource: "messages",
  auth: false,
  handle({ state, param }) {
    const attachment = state.messages
      .by("channel", param("channel_id"))
      .flatMap(({ attachments }) => attachments)
      .find(({ id, filename }) => id === param("attachment_id") && filename === param("filename"));
    if (attachment === undefined) throw new TwinError(404, "Not Found", { kind: "not_found" });
    const bytes = Buffer.from(state.files.require(attachment.id).base64, "base64");
    return content(bytes, attachment.content_type ?? "application/octet-stream");
  },
};
