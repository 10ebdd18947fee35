import { z } from "zod";
import { json, type Reply } from "../../kit/reply.ts";
import { accountOf, orgOf, teamOf } from "../domain/accounts.ts";
import type { Account, Membership, Team } from "../entities.ts";
import { notFound } from "../errors.ts";
import { renderFullOrg, renderOrg, renderTeam, renderUser } from "../render/accounts.ts";
import { within } from "../tables.ts";
import { queryOf } from "./input.ts";
import { type Call, operationsOn, silently } from "./operation.ts";
import { paged } from "./paging.ts";

const on = operationsOn("orgs");
const onTeams = operationsOn("teams");

const members = z.object({
  role: z.enum(["all", "admin", "member", "maintainer"]).default("all"),
  filter: z.string().default("all"),
});

function orgAt(call: Call): Account {
  return orgOf(call.state, call.param("org"));
}

function membershipOf(call: Call, login: string): Membership {
  return call.state.memberships.require(within(orgAt(call).login, accountOf(call.state, login).login));
}

function membershipReply(call: Call, login: string): Reply {
  const { role } = membershipOf(call, login);
  const organization = renderOrg(call, orgAt(call));
  const links = { url: `${organization.url}/memberships/${login}`, organization_url: organization.url };
  return json({ ...links, state: "active", role, organization, user: renderUser(call, login) });
}

function orgsReply(call: Call, { login }: Account): Reply {
  return paged(
    call,
    call.state.memberships.by("login", login).map(({ org }) => accountOf(call.state, org)),
    renderOrg,
  );
}

function teamAt(call: Call): Team {
  const team = teamOf(call.state, orgAt(call).login, call.param("team_slug"));
  if (team === undefined) throw notFound();
  return team;
}

export const orgRoutes = [
  on("orgs/get", (call) => json(renderFullOrg(call, orgAt(call)))),
  on("orgs/list-for-authenticated-user", (call) => orgsReply(call, call.actor)),
  on("orgs/list-for-user", (call) => orgsReply(call, accountOf(call.state, call.param("username")))),
  on("orgs/list-members", (call) => {
    const { role, filter } = queryOf(call, "Member", members);
    // The other filters pick members who lack two-factor authentication, which none do.
    const kept = call.state.memberships
      .by("org", orgAt(call).login)
      .filter((one) => filter === "all" && [one.role, "all"].includes(role));
    return paged(call, kept.map(({ login }) => login).sort(), renderUser);
  }),
  on(
    "orgs/check-membership-for-user",
    silently((call) => membershipOf(call, call.param("username"))),
  ),
  on("orgs/get-membership-for-user", (call) => membershipReply(call, call.param("username"))),
  on("orgs/get-membership-for-authenticated-user", (call) => membershipReply(call, call.actor.login)),
  onTeams("teams/list", (call) => {
    const isEnterprise = call.request.query.get("team_type") === "enterprise";
    return paged(call, isEnterprise ? [] : call.state.teams.by("org", orgAt(call).login), renderTeam);
  }),
  onTeams("teams/get-by-name", (call) => {
    const [team, org] = [teamAt(call), orgAt(call)];
    const counts = { members_count: team.members.length, repos_count: call.state.repos.countBy("owner", org.login) };
    return json({
      ...renderTeam(call, team),
      ...counts,
      created_at: org.createdAt,
      updated_at: org.createdAt,
      organization: renderFullOrg(call, org),
    });
  }),
  onTeams("teams/list-members-in-org", (call) => {
    const { role } = queryOf(call, "Member", members);
    const roleOf = (login: string): string => (membershipOf(call, login).role === "admin" ? "maintainer" : "member");
    return paged(
      call,
      teamAt(call).members.filter((login) => [roleOf(login), "all"].includes(role)),
      renderUser,
    );
  }),
];
