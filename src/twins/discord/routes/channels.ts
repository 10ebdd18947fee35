import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import { createChannel, deleteChannel, editChannel, moveChannels, openDirectChannel } from "../domain/channels.ts";
import { deleteOverwrite, setOverwrite } from "../domain/overwrites.ts";
import { channelFor, guildFor } from "../domain/permissions.ts";
import { editThread } from "../domain/threads.ts";
import { CHANNEL } from "../entities.ts";
import { channelPayload } from "../payloads/channel.ts";
import { Created, operation } from "./operation.ts";
import { archiveDuration, slowmode, threadChanges } from "./threads.ts";
import { bitfield, flag, integer, maybe, oneOf, resettable, snowflake, text, textUpTo, unbuilt } from "./validation.ts";

const bits = bitfield.nullish().transform((given) => given ?? "0");
const overwriteTerms = z.object({ type: oneOf(0, 1), allow: bits, deny: bits });
export const overwrite = overwriteTerms.extend({ id: snowflake });
export const forumTag = z.object({
  id: maybe(snowflake),
  name: textUpTo(20, 1),
  moderated: maybe(flag),
  emoji_name: text.nullish(),
});

const name = textUpTo(100, 1);
export const channelChanges = z.object({
  name: maybe(name),
  type: maybe(oneOf(CHANNEL.text, CHANNEL.voice, CHANNEL.category, CHANNEL.announcement, CHANNEL.stage, CHANNEL.forum)),
  topic: textUpTo(4096).nullish(),
  position: maybe(integer()),
  parent_id: snowflake.nullish(),
  nsfw: resettable(flag, false),
  flags: maybe(integer()),
  rate_limit_per_user: slowmode,
  bitrate: maybe(integer(8000, 96_000)),
  user_limit: resettable(integer(0, 99), 0),
  default_auto_archive_duration: archiveDuration,
  default_thread_rate_limit_per_user: slowmode,
  permission_overwrites: maybe(z.array(overwrite).max(100)),
  available_tags: maybe(z.array(forumTag).max(20)),
  rtc_region: unbuilt("voice regions"),
  video_quality_mode: unbuilt("video quality modes", 1),
  default_reaction_emoji: unbuilt("a forum's default reaction"),
  default_sort_order: unbuilt("a forum's sort order"),
  default_forum_layout: unbuilt("a forum's layout"),
});

const MEDIA_CHANNEL = 16;
const isMedia = z.object({ type: z.literal(MEDIA_CHANNEL) });

const moves = z.array(
  z.object({
    id: snowflake,
    position: maybe(integer()),
    parent_id: snowflake.nullish(),
    lock_permissions: maybe(flag),
  }),
);

export const channelRoutes = [
  operation("GET /guilds/{guild_id}/channels", "list_guild_channels", "channels", (call) =>
    call.state.channels
      .by("guild", guildFor(call, call.id("guild")).id)
      .map((channel) => channelPayload(call, channel)),
  ),
  operation("POST /guilds/{guild_id}/channels", "create_guild_channel", "channels", (call) => {
    if (isMedia.safeParse(call.body(z.unknown())).success) throw gap("media channels");
    const channel = createChannel(call, call.id("guild"), call.body(channelChanges.extend({ name })));
    return new Created(channelPayload(call, channel));
  }),
  operation("PATCH /guilds/{guild_id}/channels", "bulk_update_guild_channels", "channels", (call) =>
    moveChannels(call, call.id("guild"), call.body(moves)),
  ),
  operation("GET /channels/{channel_id}", "get_channel", "channels", (call) =>
    channelPayload(call, channelFor(call, call.id("channel"))),
  ),
  operation("PATCH /channels/{channel_id}", "update_channel", "channels", (call) => {
    const { id, thread } = channelFor(call, call.id("channel"));
    const edited = thread
      ? editThread(call, id, call.body(threadChanges))
      : editChannel(call, id, call.body(channelChanges));
    return channelPayload(call, edited);
  }),
  operation("DELETE /channels/{channel_id}", "delete_channel", "channels", (call) => {
    const channel = channelFor(call, call.id("channel"));
    const payload = channelPayload(call, channel);
    deleteChannel(call, channel);
    return payload;
  }),
  operation(
    "PUT /channels/{channel_id}/permissions/{overwrite_id}",
    "set_channel_permission_overwrite",
    "channels",
    (call) => setOverwrite(call, call.id("channel"), { id: call.id("overwrite"), ...call.body(overwriteTerms) }),
  ),
  operation(
    "DELETE /channels/{channel_id}/permissions/{overwrite_id}",
    "delete_channel_permission_overwrite",
    "channels",
    (call) => deleteOverwrite(call, call.id("channel"), call.id("overwrite")),
    { op: "update" },
  ),
  operation("POST /users/@me/channels", "create_dm", "channels", (call) =>
    channelPayload(call, openDirectChannel(call, call.body(z.object({ recipient_id: snowflake })).recipient_id)),
  ),
];
