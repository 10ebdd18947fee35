import { findRepo, repoOf, visibleRepos } from "../../domain/access.ts";
import { teamOf } from "../../domain/accounts.ts";
import type { Account, Issue, Repo, Team } from "../../entities.ts";
import { avatarUrl } from "../../render/accounts.ts";
import { pushedAt } from "../../render/repos.ts";
import { WEB } from "../../render/site.ts";
import { within } from "../../tables.ts";
import { alwaysEmpty, holds, listed, type Order, ordered } from "../connections.ts";
import { unresolved } from "../errors.ts";
import { asType, type Call, type FieldsOf, personSource, repoSource, type Types } from "../sources.ts";
import { issueList, pullList } from "./issue-lists.ts";

interface RepoFilter {
  privacy?: string | null;
  visibility?: string | null;
  isFork?: boolean | null;
  isArchived?: boolean | null;
  ownerAffiliations?: (string | null)[] | null;
  orderBy?: Order | null;
}

function affiliationOf({ state }: Call, repo: Repo, login: string): string | undefined {
  if (repo.owner === login) return "OWNER";
  if (state.collaborators.get(within(repo.id, login))) return "COLLABORATOR";
  return state.memberships.get(within(repo.owner, login)) && "ORGANIZATION_MEMBER";
}

function reposOf({ login }: Account, call: Call, filter: RepoFilter): readonly Repo[] {
  const { privacy, visibility, isFork, isArchived, ownerAffiliations, orderBy } = filter;
  const repos = visibleRepos(call).filter(
    (repo) =>
      (ownerAffiliations ?? ["OWNER", "COLLABORATOR"]).includes(affiliationOf(call, repo, login) ?? "") &&
      [privacy, visibility].every((wanted) => !wanted || wanted === (repo.private ? "PRIVATE" : "PUBLIC")) &&
      isFork !== (repo.parentId === null) &&
      isArchived !== !repo.archived,
  );
  return ordered(repos, orderBy, {
    CREATED_AT: (repo) => repo.createdAt,
    UPDATED_AT: (repo) => repo.updatedAt,
    PUSHED_AT: (repo) => pushedAt(call.state, repo),
    NAME: (repo) => repo.name.toLowerCase(),
    STARGAZERS: (repo) => call.state.stars.by("repo", repo.id).length,
  });
}

function writtenBy({ login }: Account, call: Call): Issue[] {
  const visible = new Set(visibleRepos(call));
  return call.state.issues.all().filter((issue) => issue.author === login && visible.has(repoOf(call.state, issue)));
}

const actor: FieldsOf<Account> = {
  url: ({ login }) => `${WEB}/${login}`,
  resourcePath: ({ login }) => `/${login}`,
  avatarUrl: { args: ["size"], resolve: avatarUrl },
};

const owner: FieldsOf<Account> = {
  ...actor,
  repositories: listed(reposOf, repoSource, [
    "privacy",
    "visibility",
    "isFork",
    "isArchived",
    "ownerAffiliations",
    "orderBy",
  ]),
  repository: {
    args: ["name"],
    resolve: ({ login }, { name }: { name: string }, call) =>
      repoSource(findRepo(call, login, name) ?? unresolved(`a Repository with the name '${login}/${name}'`)),
  },
  websiteUrl: () => null,
  projectsV2: alwaysEmpty("query"),
  projects: alwaysEmpty("states", "search"),
};

const User: FieldsOf<Account> = {
  ...owner,
  email: ({ email }) => email ?? "",
  isViewer: ({ id }, _, call) => id === call.actor.id,
  followers: alwaysEmpty(),
  following: alwaysEmpty(),
  organizations: listed(
    ({ login }, { state }) => state.memberships.by("login", login).map(({ org }) => org),
    personSource,
  ),
  issues: issueList(writtenBy),
  pullRequests: pullList(writtenBy),
};

const Organization: FieldsOf<Account> = {
  ...owner,
  description: ({ bio }) => bio,
  viewerIsAMember: ({ login }, _, call) => call.state.memberships.get(within(login, call.actor.login)) !== undefined,
  membersWithRole: listed(
    ({ login }, { state }) => state.memberships.by("org", login).map((one) => one.login),
    personSource,
  ),
  teams: listed(
    ({ login }, { state }, { query, orderBy }: { query?: string; orderBy?: Order }) =>
      ordered(
        state.teams.by("org", login).filter(({ name, slug }) => holds(query, name, slug)),
        orderBy,
        { NAME: ({ name }) => name },
      ),
    asType("Team"),
    ["query", "orderBy"],
  ),
  team: {
    args: ["slug"],
    resolve({ login }, { slug }: { slug: string }, { state }) {
      const team = teamOf(state, login, slug);
      return team ? asType("Team")(team) : null;
    },
  },
};

const TeamFields: FieldsOf<Team> = {
  organization: ({ org }, _, call) => personSource(org, call),
  combinedSlug: ({ org, slug }) => `${org}/${slug}`,
  url: ({ org, slug }) => `${WEB}/orgs/${org}/teams/${slug}`,
  members: listed(({ members }) => members, personSource),
};

const Bot: FieldsOf<Account> = { ...actor, login: ({ login }) => login.replace(/\[bot\]$/, "") };

export const accountTypes: Types = { User, Organization, Bot, Team: TeamFields };
