import { requireChannelScope } from "../access.ts";
import type { Args } from "../args.ts";
import { type Channel, type Message, messageKey } from "../entities.ts";
import { refusal } from "../errors.ts";
import { type Call, methodsOn } from "../method.ts";
import { type CursorPage, cursorPage } from "../paging.ts";
import { presentMessage } from "../present/messages.ts";
import { readableChannel } from "../workspace/channels.ts";
import { isListed, repliesTo } from "../workspace/messages.ts";
import { parseTs } from "../workspace/stamps.ts";

const method = methodsOn("messages");

function boundIn(args: Args, name: "oldest" | "latest"): string | undefined {
  const given = args.text(name);
  if (given === undefined || Number(given) === 0) return undefined;
  // Milliseconds are a valid time too, far in the future.
  const bound = parseTs(/^\d{11,}(\.\d*)?$/.test(given) ? "9999999999" : given);
  if (bound === undefined) throw refusal(`invalid_ts_${name}`);
  return bound;
}

function inRange(args: Args): (message: Message) => boolean {
  const [oldest, latest, inclusive] = [boundIn(args, "oldest"), boundIn(args, "latest"), args.flag("inclusive")];
  return ({ ts }) =>
    ts === oldest || ts === latest
      ? inclusive
      : (oldest === undefined || ts > oldest) && (latest === undefined || ts < latest);
}

function channelIn(call: Call, args: Args): Channel {
  const channel = readableChannel(call, args.required("channel"));
  requireChannelScope(call.actor, channel.type, "history");
  return channel;
}

/** Newest first. Given only `oldest`, the pages start there and move forwards. */
export function historyPage(call: Call, args: Args): CursorPage<Message> {
  const { state } = call;
  const isWanted = inRange(args);
  const all = state.messages.by("timeline", channelIn(call, args).id);
  const descending = boundIn(args, "oldest") === undefined || boundIn(args, "latest") !== undefined;
  const listed = all.filter((message) => isWanted(message) && isListed(state, message));
  const page = cursorPage(listed, args, { keyOf: ({ ts }) => ts, descending });
  return descending ? page : { ...page, items: page.items.toReversed() };
}

/** The parent, then its replies. The ts of a reply gives that reply alone. */
export function threadPage(call: Call, args: Args): CursorPage<Message> {
  const { state } = call;
  const first = state.messages.get(messageKey(channelIn(call, args).id, args.required("ts")));
  if (first === undefined || !isListed(state, first)) throw refusal("thread_not_found");
  const thread = [first, ...repliesTo(state, first).filter(inRange(args))];
  return cursorPage(thread, args, { keyOf: ({ ts }) => ts, size: 1000 });
}

function presentPage(call: Call, args: Args, { items, response_metadata }: CursorPage<Message>): object {
  const withMetadata = args.flag("include_all_metadata");
  return {
    messages: items.map((message) => presentMessage(call, message, { withMetadata })),
    has_more: response_metadata.next_cursor !== "",
    response_metadata,
  };
}

export const historyMethods = [
  method("conversations.history", { op: "read" }, (call, args) => ({
    ...presentPage(call, args, historyPage(call, args)),
    pin_count: call.state.messages.countBy("pinned", args.required("channel")),
  })),
  method("conversations.replies", { op: "read" }, (call, args) => presentPage(call, args, threadPage(call, args))),
];
