import { APP } from "../entities.ts";
import { refusal } from "../errors.ts";
import { siteUrl } from "../links.ts";
import { methodsOn } from "../method.ts";
import { handleOf, teamOf } from "../workspace/users.ts";

const method = methodsOn("team");

export const authMethods = [
  method("api.test", { op: "read", auth: false }, (_call, args) => {
    const { token: _token, ...echoed } = args.values;
    const error = args.text("error");
    if (error !== undefined) throw refusal(error, { args: echoed });
    return { args: echoed };
  }),

  method("auth.test", { op: "read" }, (call) => {
    const { state, actor } = call;
    const team = teamOf(state);
    return {
      url: siteUrl(call),
      team: team.name,
      team_id: team.id,
      user: handleOf(state, actor.user),
      user_id: actor.user,
      bot_id: actor.token === "bot" ? APP.bot : undefined,
      is_enterprise_install: false,
    };
  }),

  method("auth.teams.list", { op: "read" }, ({ state }) => {
    const { id, name } = teamOf(state);
    return { teams: [{ id, name }], response_metadata: { next_cursor: "" } };
  }),

  method("team.info", { op: "read", scope: "team:read" }, (call, args) => {
    const { id, name, domain, email_domain } = teamOf(call.state);
    if ((args.text("team") ?? id) !== id || (args.text("domain") ?? domain) !== domain) throw refusal("team_not_found");
    return { team: { id, name, domain, email_domain, url: siteUrl(call), icon: { image_default: true } } };
  }),

  method("emoji.list", { op: "read", scope: "emoji:read" }, ({ state }) => ({ emoji: teamOf(state).emoji })),
];
