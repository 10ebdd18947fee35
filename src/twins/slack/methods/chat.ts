import type { Args } from "../args.ts";
import { authorshipIn, contentIn, givenContent, isEmpty, metadataIn } from "../content.ts";
import type { Channel, Message } from "../entities.ts";
import { refusal } from "../errors.ts";
import { permalinkOf } from "../links.ts";
import { type Call, methodsOn } from "../method.ts";
import { presentMessage } from "../present/messages.ts";
import { visibleChannel } from "../workspace/channels.ts";
import { visibleFile } from "../workspace/files.ts";
import { addMessage, changeMessage, requireMessage, threadOf } from "../workspace/messages.ts";
import { destinationOf, editableMessage, isAuthor } from "../workspace/posting.ts";
import { formatTs, nowSeconds } from "../workspace/stamps.ts";

const method = methodsOn("messages");
const MOST_EDITED_TEXT = 4000;

/** Where in a channel a post goes, by its `thread_ts` and `reply_broadcast`. */
export function placementIn(call: Call, args: Args, channel: Channel): Partial<Message> & Pick<Message, "channel"> {
  const thread_ts = threadOf(call.state, channel, args.text("thread_ts"));
  const isBroadcast = thread_ts !== null && args.flag("reply_broadcast");
  return { channel: channel.id, thread_ts, ...(isBroadcast && { subtype: "thread_broadcast" }) };
}

function broadcast(call: Call, message: Message, changesContent: boolean): Message {
  if (changesContent) throw refusal("no_dual_broadcast_content_update");
  if (message.thread_ts === null) throw refusal("cant_broadcast_message");
  return changeMessage(call, message, { subtype: "thread_broadcast" });
}

function edit(call: Call, args: Args, message: Message): Message {
  const { text, blocks, attachments } = givenContent(args);
  const added = args.list("file_ids")?.map((id) => visibleFile(call, id).id) ?? [];
  if (args.flag("reply_broadcast")) return broadcast(call, message, !isEmpty({ text, blocks, attachments }));
  if (message.streaming) throw refusal("streaming_state_conflict");
  if (isEmpty({ text, blocks, attachments }) && added.length === 0) throw refusal("no_text");
  if ((args.raw("text") ?? "").length > MOST_EDITED_TEXT) throw refusal("msg_too_long");
  return changeMessage(call, message, {
    text,
    // New text replaces the blocks, unless blocks come with it.
    blocks: blocks ?? (text ? [] : undefined),
    attachments,
    metadata: metadataIn(args),
    files: [...new Set([...message.files, ...added])],
    edited: { user: call.actor.user, ts: formatTs(nowSeconds(call) * 1e6) },
  });
}

export const chatMethods = [
  method("chat.postMessage", { op: "create", scope: "chat:write" }, (call, args) => {
    const channel = destinationOf(call, args.required("channel"));
    const message = addMessage(call, {
      ...placementIn(call, args, channel),
      ...contentIn(args),
      ...authorshipIn(args, call.actor),
      user: call.actor.user,
      metadata: metadataIn(args),
    });
    return { channel: channel.id, ts: message.ts, message: presentMessage(call, message) };
  }),

  method("chat.meMessage", { op: "create", scope: "chat:write" }, (call, args) => {
    const { id: channel } = destinationOf(call, args.required("channel"));
    const text = args.text("text");
    if (text === undefined) throw refusal("no_text");
    return { channel, ts: addMessage(call, { channel, user: call.actor.user, text, subtype: "me_message" }).ts };
  }),

  method("chat.update", { op: "update", scope: "chat:write" }, (call, args) => {
    const message = edit(call, args, editableMessage(call, args.required("channel"), args.required("ts")));
    return { channel: message.channel, ts: message.ts, text: message.text, message: presentMessage(call, message) };
  }),

  method("chat.delete", { op: "delete", scope: "chat:write" }, (call, args) => {
    const { state, actor } = call;
    const channel = visibleChannel(call, args.required("channel"));
    const message = requireMessage(state, channel, args.required("ts"));
    const isAdmin = actor.token === "user" && state.users.require(actor.user).is_admin;
    if (channel.is_archived || !(isAdmin || isAuthor(call, message))) throw refusal("cant_delete_message");
    changeMessage(call, message, { deleted: true });
    return { channel: channel.id, ts: message.ts };
  }),

  method("chat.getPermalink", { op: "read" }, (call, args) => {
    const channel = visibleChannel(call, args.required("channel"));
    const message = requireMessage(call.state, channel, args.required("message_ts"));
    return { channel: channel.id, permalink: permalinkOf(call, message) };
  }),

  methodsOn("ephemeral_messages")("chat.postEphemeral", { op: "create", scope: "chat:write" }, (call, args) => {
    const { state, clock, ids } = call;
    const channel = destinationOf(call, args.required("channel"));
    const recipient = state.users.require(args.required("user")).id;
    if (!channel.members.includes(recipient)) throw refusal("user_not_in_channel");
    const ts = formatTs(clock.now() * 1000 + (ids.next("ephemeral") % 1000));
    state.ephemeral_messages.put({
      ...contentIn(args),
      id: `${channel.id}:${ts}`,
      channel: channel.id,
      recipient,
      thread_ts: threadOf(state, channel, args.text("thread_ts")),
      created: nowSeconds(call),
    });
    return { message_ts: ts };
  }),
];
