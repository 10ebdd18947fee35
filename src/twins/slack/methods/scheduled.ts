import { contentIn } from "../content.ts";
import { refusal } from "../errors.ts";
import { methodsOn } from "../method.ts";
import { byId, cursorPage } from "../paging.ts";
import { presentContent } from "../present/messages.ts";
import { visibleChannel } from "../workspace/channels.ts";
import { threadOf } from "../workspace/messages.ts";
import { destinationOf } from "../workspace/posting.ts";
import { newId, nowSeconds } from "../workspace/stamps.ts";

const method = methodsOn("scheduled_messages");
const FURTHEST_SECONDS = 120 * 86_400;
/** A message this close to its time can no longer be called back. */
const LOCKED_SECONDS = 60;

export const scheduledMethods = [
  method("chat.scheduleMessage", { op: "create", scope: "chat:write" }, (call, args) => {
    const { state, actor } = call;
    const channel = destinationOf(call, args.required("channel"));
    const post_at = Math.floor(Number(args.required("post_at")));
    const created = nowSeconds(call);
    if (!Number.isFinite(post_at)) throw refusal("invalid_time");
    if (post_at <= created) throw refusal("time_in_past");
    if (post_at > created + FURTHEST_SECONDS) throw refusal("time_too_far");
    const message = state.scheduled_messages.put({
      ...contentIn(args),
      id: newId(call, "Q", state.scheduled_messages),
      channel: channel.id,
      author: actor.user,
      thread_ts: threadOf(state, channel, args.text("thread_ts")),
      created,
      post_at,
    });
    const shown = { type: "delayed_message", user: actor.user, ...presentContent(message) };
    return { channel: channel.id, scheduled_message_id: message.id, post_at, message: shown };
  }),

  method("chat.scheduledMessages.list", { op: "read" }, (call, args) => {
    const channel = args.text("channel");
    if (channel !== undefined && !call.state.channels.get(channel)) throw refusal("invalid_channel");
    const [oldest = 0, latest = Number.POSITIVE_INFINITY] = [args.number("oldest"), args.number("latest")];
    const own = call.state.scheduled_messages
      .all()
      .filter((message) => message.author === call.actor.user && (channel ?? message.channel) === message.channel)
      .filter(({ post_at }) => post_at >= oldest && post_at <= latest);
    const { items, response_metadata } = cursorPage(own, args, { keyOf: byId });
    const scheduled_messages = items.map(({ id, channel: channel_id, post_at, created: date_created, text }) => {
      return { id, channel_id, post_at, date_created, text };
    });
    return { scheduled_messages, response_metadata };
  }),

  method("chat.deleteScheduledMessage", { op: "delete", scope: "chat:write" }, (call, args) => {
    const { state, actor } = call;
    const channel = visibleChannel(call, args.required("channel"));
    const message = state.scheduled_messages.get(args.required("scheduled_message_id"));
    const isOwn = message?.channel === channel.id && message.author === actor.user;
    if (!isOwn || message.post_at - nowSeconds(call) < LOCKED_SECONDS) throw refusal("invalid_scheduled_message_id");
    state.scheduled_messages.delete(message.id);
  }),
];
