import { z } from "zod";
import { guildFor } from "../domain/permissions.ts";
import { createRole, deleteRole, editRole, moveRoles, type RoleInput, roleIn } from "../domain/roles.ts";
import type { Role } from "../entities.ts";
import { rolePayload } from "../payloads/people.ts";
import { type Call, operation } from "./operation.ts";
import { bitfield, flag, integer, maybe, resettable, snowflake, textUpTo, unbuilt } from "./validation.ts";

const ROLES = "/guilds/{guild_id}/roles";

const color = resettable(integer(0, 0xffffff), 0);
export const roleFields = z.object({
  name: maybe(textUpTo(100, 1)),
  color,
  hoist: maybe(flag),
  mentionable: maybe(flag),
  permissions: maybe(bitfield),
});
const roleChanges = roleFields
  .extend({
    colors: maybe(z.object({ primary_color: color, secondary_color: unbuilt("role gradients") })),
    icon: unbuilt("role icons"),
    unicode_emoji: unbuilt("role icons"),
  })
  .transform(({ colors, color, ...rest }): RoleInput => ({ ...rest, color: colors?.primary_color ?? color }));
const moves = z.array(z.object({ id: snowflake, position: maybe(integer()) }));

function rolesOf(call: Call): readonly Role[] {
  return call.state.roles.by("guild", guildFor(call, call.id("guild")).id);
}

export const roleRoutes = [
  operation(`GET ${ROLES}`, "list_guild_roles", "roles", (call) => rolesOf(call).map(rolePayload)),
  operation(`GET ${ROLES}/member-counts`, "guild_role_member_counts", "roles", (call) => {
    const roles = rolesOf(call).filter(({ id, guild_id }) => id !== guild_id);
    return Object.fromEntries(roles.map(({ id }) => [id, call.state.members.countBy("role", id)]));
  }),
  operation(`GET ${ROLES}/{role_id}`, "get_guild_role", "roles", (call) =>
    rolePayload(roleIn(call.state, guildFor(call, call.id("guild")).id, call.id("role"))),
  ),
  operation(`POST ${ROLES}`, "create_guild_role", "roles", (call) =>
    rolePayload(createRole(call, call.id("guild"), call.body(roleChanges))),
  ),
  operation(`PATCH ${ROLES}`, "bulk_update_guild_roles", "roles", (call) => {
    moveRoles(call, call.id("guild"), call.body(moves));
    return rolesOf(call).map(rolePayload);
  }),
  operation(`PATCH ${ROLES}/{role_id}`, "update_guild_role", "roles", (call) =>
    rolePayload(editRole(call, call.id("guild"), call.id("role"), call.body(roleChanges))),
  ),
  operation(`DELETE ${ROLES}/{role_id}`, "delete_guild_role", "roles", (call) =>
    deleteRole(call, call.id("guild"), call.id("role")),
  ),
];
