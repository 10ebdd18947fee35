import type { Args } from "../args.ts";
import type { Usergroup } from "../entities.ts";
import { refusal } from "../errors.ts";
import { type Call, methodsOn } from "../method.ts";
import { nowSeconds } from "../workspace/stamps.ts";
import { changeUsergroup, createUsergroup } from "../workspace/usergroups.ts";
import { teamOf } from "../workspace/users.ts";

const method = methodsOn("usergroups");
const scope = "usergroups:write";

function present({ state }: Call, { users, channels, ...group }: Usergroup, withUsers = true): object {
  return {
    ...group,
    team_id: teamOf(state).id,
    is_usergroup: true,
    is_subteam: true,
    is_external: false,
    prefs: { channels, groups: [] },
    users: withUsers ? users : undefined,
    user_count: users.length,
  };
}

function fieldsIn(args: Args): Partial<Usergroup> {
  return { handle: args.raw("handle"), description: args.raw("description"), channels: args.list("channels") };
}

function groupIn({ state }: Call, args: Args): Usergroup {
  return state.usergroups.require(args.required("usergroup"));
}

function change(call: Call, args: Args, changes: Partial<Usergroup>): object {
  return { usergroup: present(call, changeUsergroup(call, groupIn(call, args).id, changes)) };
}

export const usergroupMethods = [
  method("usergroups.list", { op: "read", scope: "usergroups:read" }, (call, args) => ({
    usergroups: call.state.usergroups
      .all()
      .filter((group) => group.date_delete === 0 || args.flag("include_disabled"))
      .map((group) => present(call, group, args.flag("include_users"))),
  })),

  method("usergroups.users.list", { op: "read", scope: "usergroups:read" }, (call, args) => {
    const { users, date_delete } = groupIn(call, args);
    if (date_delete !== 0 && !args.flag("include_disabled")) throw refusal("no_such_subteam");
    return { users };
  }),

  method("usergroups.create", { op: "create", scope }, (call, args) => ({
    usergroup: present(call, createUsergroup(call, { ...fieldsIn(args), name: args.required("name") })),
  })),

  method("usergroups.update", { op: "update", scope }, (call, args) =>
    change(call, args, { ...fieldsIn(args), name: args.text("name") }),
  ),

  method("usergroups.users.update", { op: "update", scope }, (call, args) => {
    const users = args.list("users") ?? [];
    if (users.length === 0) throw refusal("no_users_provided");
    return change(call, args, { users });
  }),

  method("usergroups.disable", { op: "delete", scope }, (call, args) => {
    if (groupIn(call, args).date_delete !== 0) throw refusal("already_disabled");
    return change(call, args, { date_delete: nowSeconds(call) });
  }),

  method("usergroups.enable", { op: "update", scope }, (call, args) => {
    if (groupIn(call, args).date_delete === 0) throw refusal("already_enabled");
    return change(call, args, { date_delete: 0 });
  }),
];
