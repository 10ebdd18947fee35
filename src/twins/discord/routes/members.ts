import { z } from "zod";
import { banUser, banUsers, unbanUser } from "../domain/bans.ts";
import { editMember, findMembers, kickMember, memberFor, setMemberRole } from "../domain/members.ts";
import { guildFor } from "../domain/permissions.ts";
import { memberKey } from "../entities.ts";
import { refusal } from "../errors.ts";
import { banPayload, memberPayload } from "../payloads/people.ts";
import { pageById } from "../snowflake.ts";
import { type Call, operation } from "./operation.ts";
import { flag, idPage, integer, maybe, snowflake, textUpTo, time, unbuilt } from "./validation.ts";

const MEMBERS = "/guilds/{guild_id}/members";
const BANS = "/guilds/{guild_id}/bans";

const nick = textUpTo(32)
  .nullable()
  .transform((given) => given?.trim() || null)
  .optional();
const ownChanges = z.object({
  nick,
  avatar: unbuilt("avatars"),
  banner: unbuilt("banners"),
  bio: unbuilt("a member's bio"),
});
const memberChanges = z.object({
  nick,
  roles: maybe(z.array(snowflake)),
  communication_disabled_until: time.nullish(),
  mute: maybe(flag),
  deaf: maybe(flag),
  channel_id: maybe(snowflake),
  flags: unbuilt("member flags"),
});
const memberSearch = z.object({ query: textUpTo(100, 1), limit: integer(1, 1000).default(1) });
const purge = z.object({
  delete_message_seconds: maybe(integer(0, 604_800)),
  delete_message_days: maybe(integer(0, 7)),
});

/** discord.py sends these in the query. */
function purgeSeconds(call: Call): number {
  const { delete_message_seconds, delete_message_days = 0 } = { ...call.query(purge), ...call.body(purge) };
  return delete_message_seconds ?? delete_message_days * 86_400;
}

function editSelf(call: Call): object {
  return memberPayload(call.state, editMember(call, call.id("guild"), call.me, { nick: call.body(ownChanges).nick }));
}

function setRole(held: boolean): (call: Call) => void {
  return (call) => setMemberRole(call, call.id("guild"), call.id("user"), call.id("role"), held);
}

export const memberRoutes = [
  operation(`GET ${MEMBERS}`, "list_guild_members", "members", (call) => {
    const members = call.state.members.by("guild", guildFor(call, call.id("guild")).id);
    const page = pageById(members, ({ user_id }) => user_id, call.query(idPage(1000, 1).omit({ before: true })));
    return page.map((member) => memberPayload(call.state, member));
  }),
  operation(`GET ${MEMBERS}/search`, "search_guild_members", "members", (call) => {
    const { query, limit } = call.query(memberSearch);
    const found = findMembers(call.state, guildFor(call, call.id("guild")).id, query);
    return found.slice(0, limit).map((member) => memberPayload(call.state, member));
  }),
  operation(`GET ${MEMBERS}/{user_id}`, "get_guild_member", "members", (call) =>
    memberPayload(call.state, memberFor(call, call.id("guild"), call.id("user"))),
  ),
  operation(`PATCH ${MEMBERS}/{user_id}`, "update_guild_member", "members", (call) => {
    const {
      nick,
      roles,
      communication_disabled_until: timed_out_until,
      mute,
      deaf,
      channel_id,
    } = call.body(memberChanges);
    const member = editMember(call, call.id("guild"), call.id("user"), { nick, roles, timed_out_until });
    if ((mute ?? deaf ?? channel_id) !== undefined) throw refusal("notInVoice");
    return memberPayload(call.state, member);
  }),
  operation(`PATCH ${MEMBERS}/@me`, "update_my_guild_member", "members", editSelf),
  operation(`PATCH ${MEMBERS}/@me/nick`, "update_my_guild_member", "members", editSelf),
  operation(`DELETE ${MEMBERS}/{user_id}`, "delete_guild_member", "members", (call) =>
    kickMember(call, call.id("guild"), call.id("user")),
  ),
  operation(`PUT ${MEMBERS}/{user_id}/roles/{role_id}`, "add_guild_member_role", "members", setRole(true)),
  operation(`DELETE ${MEMBERS}/{user_id}/roles/{role_id}`, "delete_guild_member_role", "members", setRole(false), {
    op: "update",
  }),

  operation(`GET ${BANS}`, "list_guild_bans", "bans", (call) => {
    const bans = call.state.bans.by("guild", guildFor(call, call.id("guild"), "BAN_MEMBERS").id);
    return pageById(bans, ({ user_id }) => user_id, call.query(idPage(1000, 1000))).map((ban) =>
      banPayload(call.state, ban),
    );
  }),
  operation(`GET ${BANS}/{user_id}`, "get_guild_ban", "bans", (call) => {
    const { id } = guildFor(call, call.id("guild"), "BAN_MEMBERS");
    return banPayload(call.state, call.state.bans.require(memberKey(id, call.id("user"))));
  }),
  operation(
    `PUT ${BANS}/{user_id}`,
    "ban_user_from_guild",
    "bans",
    (call) => banUser(call, call.id("guild"), call.id("user"), purgeSeconds(call)),
    { op: "create" },
  ),
  operation(`DELETE ${BANS}/{user_id}`, "unban_user_from_guild", "bans", (call) =>
    unbanUser(call, call.id("guild"), call.id("user")),
  ),
  operation("POST /guilds/{guild_id}/bulk-ban", "bulk_ban_users_from_guild", "bans", (call) => {
    const { user_ids } = call.body(z.object({ user_ids: z.array(snowflake).min(1).max(200) }));
    return banUsers(call, call.id("guild"), user_ids, purgeSeconds(call));
  }),
];
