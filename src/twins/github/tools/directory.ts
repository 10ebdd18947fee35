// Tools that find things: who the caller is, teams, and every search.
import { z } from "zod";
import { accountOf, teamOf } from "../domain/accounts.ts";
import { notFound } from "../errors.ts";
import type { Rendered } from "../render/site.ts";
import { direction, fields, type GitHubTool, name, narrowed, page, paging, rest, text, tool } from "./tool.ts";

const searching = z.object({ query: name, sort: text, order: direction, fields, ...paging });
const searchingIssues = searching.extend({ owner: text, repo: text });

/** `scope` is the qualifier that narrows the search to its kind of result. */
function search(toolName: string, resource: string, kind: string, scope = ""): GitHubTool {
  return tool({
    name: toolName,
    description: `Searches ${resource} with GitHub's search syntax.`,
    op: "read",
    resource,
    input: kind === "issues" ? searchingIssues : searching,
    async run(input: z.infer<typeof searchingIssues>, call) {
      const { query, owner, repo, sort, order } = input;
      const place = owner && repo && !/(^|\W)repo:/.test(query) ? `repo:${owner}/${repo}` : "";
      const q = [scope, place, query].filter(Boolean).join(" ");
      const found = await page<{ items: Rendered[] }>(call, `/search/${kind}`, input, {
        q,
        sort: sort || undefined,
        order,
      });
      return { ...found, items: narrowed(found.items, input.fields) };
    },
  });
}

export const directoryTools: GitHubTool[] = [
  tool({
    name: "get_me",
    description: "Reads the profile of the user you act as.",
    op: "read",
    resource: "users",
    input: z.object({}),
    async run(_, call) {
      const { login, id, html_url: profile_url, avatar_url, ...details } = await rest(call, "GET", "/user");
      return { login, id, profile_url, avatar_url, details };
    },
  }),
  tool({
    name: "get_teams",
    description: "Lists the teams of a user, by default yours, in each of their organisations.",
    op: "read",
    resource: "teams",
    input: z.object({ user: text }),
    run({ user }, { state, actor }) {
      const { login } = user ? accountOf(state, user) : actor;
      return state.memberships.by("login", login).map(({ org }) => {
        const teams = state.teams.by("org", org).filter(({ members }) => members.includes(login));
        return { org, teams: teams.map(({ name, slug, description }) => ({ name, slug, description })) };
      });
    },
  }),
  tool({
    name: "get_team_members",
    description: "Lists the logins of a team's members.",
    op: "read",
    resource: "teams",
    input: z.object({ org: name, team_slug: name }),
    run({ org, team_slug }, { state }) {
      const team = teamOf(state, accountOf(state, org).login, team_slug);
      if (team === undefined) throw notFound();
      return team.members;
    },
  }),
  search("search_issues", "issues", "issues", "is:issue"),
  search("search_pull_requests", "pulls", "issues", "is:pr"),
  search("search_repositories", "repos", "repositories"),
  search("search_code", "files", "code"),
  search("search_commits", "commits", "commits"),
  search("search_users", "users", "users", "type:user"),
  search("search_orgs", "orgs", "users", "type:org"),
];
