import { gap } from "../../kit/errors.ts";
import type { Args } from "../args.ts";
import { requireEmoji } from "../emoji.ts";
import type { Message } from "../entities.ts";
import { refusal } from "../errors.ts";
import { permalinkOf } from "../links.ts";
import { type Call, methodsOn } from "../method.ts";
import { cursorPage, numberedPage } from "../paging.ts";
import { presentMessage } from "../present/messages.ts";
import { isVisible, readableChannel, requireActive } from "../workspace/channels.ts";
import { addReaction, removeReaction, requireMessage } from "../workspace/messages.ts";
import { parseTs } from "../workspace/stamps.ts";

const method = methodsOn("reactions");

/** The message that `channel` and `timestamp` name, as reactions and pins take it. */
export function itemIn(call: Call, args: Args, use: "read" | "write"): Message {
  if (args.text("file") ?? args.text("file_comment")) throw gap("reactions and pins on files");
  const [id, ts] = [args.text("channel"), args.text("timestamp")];
  if (id === undefined || ts === undefined) throw refusal("no_item_specified");
  if (parseTs(ts) === undefined) throw refusal("bad_timestamp");
  const channel = readableChannel(call, id);
  return requireMessage(call.state, use === "write" ? requireActive(channel) : channel, ts);
}

export function presentItem(call: Call, message: Message): object {
  const shown = { ...presentMessage(call, message), permalink: permalinkOf(call, message) };
  return { type: "message", channel: message.channel, message: shown };
}

export const reactionMethods = [
  method("reactions.add", { op: "create", scope: "reactions:write" }, (call, args) => {
    addReaction(call, itemIn(call, args, "write"), requireEmoji(call.state, args.required("name")), call.actor.user);
  }),

  method("reactions.remove", { op: "delete", scope: "reactions:write" }, (call, args) => {
    removeReaction(call, itemIn(call, args, "write"), requireEmoji(call.state, args.required("name")), call.actor.user);
  }),

  method("reactions.get", { op: "read", scope: "reactions:read" }, (call, args) =>
    presentItem(call, itemIn(call, args, "read")),
  ),

  method("reactions.list", { op: "read", scope: "reactions:read" }, (call, args) => {
    const { state, actor } = call;
    const { id } = state.users.require(args.text("user") ?? actor.user);
    const reacted = state.messages
      .all()
      .filter(({ deleted, reactions }) => !deleted && reactions.some(({ users }) => users.includes(id)))
      .filter(({ channel }) => isVisible(call, state.channels.require(channel)));
    const { items, ...paging } =
      (args.text("count") ?? args.text("page"))
        ? numberedPage(reacted.toReversed(), args, 100, 1000)
        : cursorPage(reacted, args, { keyOf: ({ ts, channel }) => ts + channel, descending: true });
    return { items: items.map((message) => presentItem(call, message)), ...paging };
  }),
];
