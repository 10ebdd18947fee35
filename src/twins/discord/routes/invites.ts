import { z } from "zod";
import { createInvite, deleteInvite, isLive, liveInvite } from "../domain/invites.ts";
import { guildChannelFor, guildFor } from "../domain/permissions.ts";
import type { Invite } from "../entities.ts";
import { invitePayload, inviteWithMetadata } from "../payloads/guild.ts";
import { countsIfAsked } from "./guilds.ts";
import { type Call, operation } from "./operation.ts";
import { flag, integer, maybe, unbuilt } from "./validation.ts";

const terms = z.object({
  max_age: maybe(integer(0, 604_800)),
  max_uses: maybe(integer(0, 100)),
  temporary: maybe(flag),
  unique: maybe(flag),
  target_type: unbuilt("invites to a stream or an activity"),
  role_ids: unbuilt("invites that give roles"),
  flags: unbuilt("guest invites"),
});

function listing(call: Call, invites: readonly Invite[]): object[] {
  return invites.filter((invite) => isLive(call, invite)).map((invite) => inviteWithMetadata(call.state, invite));
}

function resolve(call: Call): object {
  const invite = liveInvite(call, call.param("code"));
  return { ...invitePayload(call.state, invite), ...countsIfAsked(call, invite.guild_id) };
}

export const inviteRoutes = [
  operation("GET /guilds/{guild_id}/invites", "list_guild_invites", "invites", (call) =>
    listing(call, call.state.invites.by("guild", guildFor(call, call.id("guild"), "MANAGE_GUILD").id)),
  ),
  operation("GET /channels/{channel_id}/invites", "list_channel_invites", "invites", (call) =>
    listing(call, call.state.invites.by("channel", guildChannelFor(call, call.id("channel"), "MANAGE_CHANNELS").id)),
  ),
  operation("POST /channels/{channel_id}/invites", "create_channel_invite", "invites", (call) =>
    inviteWithMetadata(call.state, createInvite(call, call.id("channel"), call.body(terms))),
  ),
  operation("GET /invites/{code}", "invite_resolve", "invites", resolve, { auth: false }),
  operation("DELETE /invites/{code}", "invite_revoke", "invites", (call) => {
    const invite = liveInvite(call, call.param("code"));
    deleteInvite(call, invite);
    return invitePayload(call.state, invite);
  }),
];
