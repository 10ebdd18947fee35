import { requireChannelScope, requireScope } from "../access.ts";
import type { Args } from "../args.ts";
import type { Channel } from "../entities.ts";
import { refusal } from "../errors.ts";
import { type Call, methodsOn } from "../method.ts";
import { cursorPage } from "../paging.ts";
import { presentChannel } from "../present/channels.ts";
import {
  addMember,
  findDirect,
  isDirect,
  markOf,
  openDirect,
  removeMember,
  requireActive,
  requireMember,
  visibleChannel,
} from "../workspace/channels.ts";
import { parseTs } from "../workspace/stamps.ts";
import { channelIn, refuseDirect } from "./channels.ts";

const method = methodsOn("channels");

function whyNotInvited({ state, actor }: Call, channel: Channel, id: string): string | undefined {
  const user = state.users.get(id);
  if (user === undefined) return "user_not_found";
  if (id === actor.user) return "cant_invite_self";
  if (user.deleted) return "cant_invite";
  return channel.members.includes(id) ? "already_in_channel" : undefined;
}

function requireDirect(channel: Channel): Channel {
  if (!isDirect(channel)) throw refusal("method_not_supported_for_channel_type");
  return channel;
}

function openConversation(call: Call, args: Args): { channel: Channel; existed: boolean } {
  if (args.text("channel")) return { channel: requireDirect(channelIn(call, args, "write")), existed: true };
  const users = args.list("users") ?? [];
  if (users.length === 0) throw refusal("users_list_not_supplied");
  requireChannelScope(call.actor, users.filter((id) => id !== call.actor.user).length > 1 ? "mpim" : "im", "write");
  const existed = findDirect(call, users) !== undefined;
  if (!existed && args.flag("prevent_creation")) throw refusal("channel_not_found");
  return { channel: openDirect(call, users), existed };
}

export const membershipMethods = [
  method("conversations.members", { op: "read" }, (call, args) => {
    const { items, response_metadata } = cursorPage(channelIn(call, args, "read").members, args, { keyOf: String });
    return { members: items, response_metadata };
  }),

  method("conversations.join", { op: "update" }, (call, args) => {
    const { actor } = call;
    requireScope(actor, actor.token === "bot" ? "channels:join" : "channels:write");
    const channel = requireActive(visibleChannel(call, args.required("channel")));
    if (channel.type !== "public_channel") throw refusal("method_not_supported_for_channel_type");
    if (!channel.members.includes(actor.user))
      return { channel: presentChannel(call, addMember(call, channel, actor.user)) };
    const warning = "already_in_channel";
    return { channel: presentChannel(call, channel), warning, response_metadata: { warnings: [warning] } };
  }),

  method("conversations.leave", { op: "update" }, (call, args) => {
    const channel = requireActive(refuseDirect(channelIn(call, args, "write")));
    if (!channel.members.includes(call.actor.user)) return { not_in_channel: true };
    if (channel.is_general) throw refusal("cant_leave_general");
    if (channel.type === "private_channel" && channel.members.length === 1) throw refusal("last_member");
    removeMember(call, channel, call.actor.user);
    return {};
  }),

  method("conversations.invite", { op: "update" }, (call, args) => {
    let channel = requireMember(call, requireActive(refuseDirect(channelIn(call, args, "write.invites"))));
    const users = args.list("users") ?? [];
    if (users.length === 0) throw refusal("no_user");
    const errors = users.flatMap((user) => {
      const error = whyNotInvited(call, channel, user);
      return error === undefined ? [] : [{ user, ok: false, error }];
    });
    const valid = users.filter((id) => !errors.some(({ user }) => user === id));
    if (errors[0] && (valid.length === 0 || !args.flag("force"))) throw refusal(errors[0].error, { errors });
    for (const user of valid) channel = addMember(call, channel, user);
    return { channel: presentChannel(call, channel), errors: errors.length > 0 ? errors : undefined };
  }),

  method("conversations.kick", { op: "update" }, (call, args) => {
    const channel = requireMember(call, requireActive(refuseDirect(channelIn(call, args, "write"))));
    const { id } = call.state.users.require(args.required("user"));
    if (id === call.actor.user) throw refusal("cant_kick_self");
    if (channel.is_general) throw refusal("cant_kick_from_general");
    if (!channel.members.includes(id)) throw refusal("not_in_channel");
    removeMember(call, channel, id);
  }),

  method("conversations.open", { op: "create" }, (call, args) => {
    const { channel, existed } = openConversation(call, args);
    const mark = markOf(call, channel.id);
    if (!mark.is_open) call.state.marks.put({ ...mark, is_open: true });
    const isFull = args.flag("return_im") || channel.type === "mpim";
    return {
      ...(existed && mark.is_open && { no_op: true, already_open: true }),
      channel: isFull ? presentChannel(call, channel) : { id: channel.id },
    };
  }),

  method("conversations.close", { op: "update" }, (call, args) => {
    const mark = markOf(call, requireDirect(channelIn(call, args, "write")).id);
    call.state.marks.put({ ...mark, is_open: false });
    return mark.is_open ? {} : { no_op: true, already_closed: true };
  }),

  method("conversations.mark", { op: "update" }, (call, args) => {
    const { id } = requireMember(call, channelIn(call, args, "write"));
    const last_read = parseTs(args.required("ts"));
    if (last_read === undefined) throw refusal("invalid_timestamp");
    call.state.marks.put({ ...markOf(call, id), last_read });
  }),
];
