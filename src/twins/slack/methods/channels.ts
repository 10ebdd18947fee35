import type { Route } from "../../kit/route.ts";
import { type ChannelAccess, requireChannelScope } from "../access.ts";
import type { Args } from "../args.ts";
import { CHANNEL_TYPES, type Channel, type ChannelType, type Slack } from "../entities.ts";
import { refusal } from "../errors.ts";
import { type Call, methodsOn } from "../method.ts";
import { byId, cursorPage } from "../paging.ts";
import { presentChannel } from "../present/channels.ts";
import {
  checkChannelName,
  createChannel,
  isDirect,
  isVisible,
  requireActive,
  requireMember,
  visibleChannel,
} from "../workspace/channels.ts";
import { postNotice } from "../workspace/messages.ts";
import { nowSeconds } from "../workspace/stamps.ts";

const method = methodsOn("channels");
const MOST_HEADING = 250;

/** The conversation that a call names by its id, once the token is known to have the scope for it. */
export function channelIn(call: Call, args: Args, access: ChannelAccess): Channel {
  const channel = visibleChannel(call, args.required("channel"));
  requireChannelScope(call.actor, channel.type, access);
  return channel;
}

export function refuseDirect(channel: Channel): Channel {
  if (isDirect(channel)) throw refusal("method_not_supported_for_channel_type");
  return channel;
}

export function typesIn(given: readonly string[]): ChannelType[] {
  const types = CHANNEL_TYPES.filter((type) => given.includes(type));
  if (types.length < given.length) throw refusal("invalid_types");
  return types;
}

function listChannels(call: Call, args: Args, among: readonly Channel[], counted: boolean): object {
  const given = typesIn(args.list("types") ?? []);
  const types: ChannelType[] = given.length > 0 ? given : ["public_channel"];
  for (const type of types) requireChannelScope(call.actor, type, "read");
  const wanted = among
    .filter((channel) => types.includes(channel.type) && isVisible(call, channel))
    .filter((channel) => !(channel.is_archived && args.flag("exclude_archived")));
  const { items, response_metadata } = cursorPage(wanted, args, { keyOf: byId });
  return { channels: items.map((channel) => presentChannel(call, channel, { counted })), response_metadata };
}

function headingSetter(name: string, field: "topic" | "purpose", word: string): Route<Slack> {
  return method(name, { op: "update" }, (call, args) => {
    const { id } = requireMember(call, requireActive(channelIn(call, args, "write.topic")));
    const { user } = call.actor;
    const value = args.required(field);
    if ([...value].length > MOST_HEADING) throw refusal("too_long");
    const channel = call.state.channels.update(id, { [field]: { value, creator: user, last_set: nowSeconds(call) } });
    const says = value === "" ? `cleared the channel ${word}` : `set the channel ${word}: ${value}`;
    postNotice(call, { channel: id, user, subtype: `channel_${field}`, says, extra: { [field]: value } });
    return { channel: presentChannel(call, channel) };
  });
}

export const channelMethods = [
  method("conversations.list", { op: "read" }, (call, args) =>
    listChannels(call, args, call.state.channels.all(), true),
  ),

  method("users.conversations", { op: "read" }, (call, args) => {
    const { id } = call.state.users.require(args.text("user") ?? call.actor.user);
    return listChannels(call, args, call.state.channels.by("member", id), false);
  }),

  method("conversations.info", { op: "read" }, (call, args) => {
    const channel = presentChannel(call, channelIn(call, args, "read"), { counted: args.flag("include_num_members") });
    return { channel: { ...channel, locale: args.flag("include_locale") ? "en-US" : undefined } };
  }),

  method("conversations.create", { op: "create" }, (call, args) => {
    const isPrivate = args.flag("is_private");
    requireChannelScope(call.actor, isPrivate ? "private_channel" : "public_channel", "write");
    return { channel: presentChannel(call, createChannel(call, args.required("name"), isPrivate)) };
  }),

  method("conversations.rename", { op: "update" }, (call, args) => {
    const { state, actor } = call;
    const {
      id,
      name: old_name,
      previous_names,
    } = requireMember(call, requireActive(refuseDirect(channelIn(call, args, "write"))));
    const name = args.required("name");
    if (name === old_name) return { channel: presentChannel(call, state.channels.require(id)) };
    checkChannelName(state, name);
    const channel = state.channels.update(id, { name, previous_names: [old_name, ...previous_names] });
    const says = `has renamed the channel from "${old_name}" to "${name}"`;
    postNotice(call, { channel: id, user: actor.user, subtype: "channel_name", says, extra: { old_name, name } });
    return { channel: presentChannel(call, channel) };
  }),

  headingSetter("conversations.setTopic", "topic", "topic"),
  headingSetter("conversations.setPurpose", "purpose", "description"),

  method("conversations.archive", { op: "delete" }, (call, args) => {
    const channel = refuseDirect(channelIn(call, args, "write"));
    if (channel.is_archived) throw refusal("already_archived");
    if (channel.is_general) throw refusal("cant_archive_general");
    call.state.channels.update(requireMember(call, channel).id, { is_archived: true });
    postNotice(call, {
      channel: channel.id,
      user: call.actor.user,
      subtype: "channel_archive",
      says: "archived the channel",
    });
  }),

  method("conversations.unarchive", { op: "update" }, (call, args) => {
    const { id, is_archived } = refuseDirect(channelIn(call, args, "write"));
    if (!is_archived) throw refusal("not_archived");
    call.state.channels.update(id, { is_archived: false });
    postNotice(call, {
      channel: id,
      user: call.actor.user,
      subtype: "channel_unarchive",
      says: "unarchived the channel",
    });
  }),
];
