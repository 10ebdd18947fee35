import { z } from "zod";
import { json, type Reply } from "../../kit/reply.ts";
import { grantedRole, repoNamed, visibleRepos } from "../domain/access.ts";
import { accountOf, orgOf } from "../domain/accounts.ts";
import { commitFiles } from "../domain/contents.ts";
import { createRepo, deleteRepo, type RepoInput, setTopics, updateRepo } from "../domain/repos.ts";
import { type Account, DEFAULT_SETTINGS, type Repo } from "../entities.ts";
import { unprocessable } from "../errors.ts";
import { pushedAt, renderFullRepo, renderRepo } from "../render/repos.ts";
import { fullName, within } from "../tables.ts";
import { bodyOf, direction, queryOf, time } from "./input.ts";
import { type Call, operationsOn, repoAt, silently } from "./operation.ts";
import { paged, sortedBy } from "./paging.ts";

const on = operationsOn("repos");

const switches = z.object(
  Object.fromEntries(Object.keys(DEFAULT_SETTINGS).map((key) => [key, z.boolean().optional()])),
);
const creation = z.object({
  name: z.string(),
  description: z.string().nullish(),
  homepage: z.string().nullish(),
  private: z.boolean().optional(),
  visibility: z.enum(["public", "private"]).optional(),
  auto_init: z.boolean().optional(),
});
const changes = creation.partial().extend({ archived: z.boolean().optional(), default_branch: z.string().optional() });
const topics = z.object({ names: z.array(z.string()) });
const UNSUPPORTED = [
  "gitignore_template",
  "license_template",
  "team_id",
  "custom_properties",
  "security_and_analysis",
  "squash_merge_commit_title",
  "squash_merge_commit_message",
  "merge_commit_title",
  "merge_commit_message",
  "pull_request_creation_policy",
];

const listing = z.object({
  type: z.enum(["all", "owner", "public", "private", "forks", "sources", "member"]).optional(),
  visibility: z.enum(["all", "public", "private"]).optional(),
  affiliation: z.string().optional(),
  sort: z.enum(["created", "updated", "pushed", "full_name"]).optional(),
  direction: direction.optional(),
  since: time.default(""),
  before: time.optional(),
});

function sharedFields(call: Call, body: z.infer<typeof changes>): Omit<RepoInput, "name"> {
  const { description, homepage, visibility } = body;
  const settings = bodyOf(call, "Repository", switches);
  return { description, homepage, private: visibility ? visibility === "private" : body.private, settings };
}

function create(call: Call, owner: Account): Reply {
  const body = bodyOf(call, "Repository", creation, UNSUPPORTED);
  const repo = createRepo(call, owner, { name: body.name, ...sharedFields(call, body) });
  const readme = [`# ${repo.name}`, ...(repo.description ? [repo.description] : [])].join("\n");
  if (body.auto_init) commitFiles(call, repo, [["README.md", `${readme}\n`]], { message: "Initial commit" });
  return json(renderFullRepo(call, repo), 201);
}

function affiliationOf({ state }: Call, repo: Repo, login: string): string {
  if (repo.owner === login) return "owner";
  return state.memberships.get(within(repo.owner, login)) ? "organization_member" : "collaborator";
}

/** `type` and `affiliation` are about how `login` stands to each repository. */
function list(call: Call, repos: Repo[], login: string, defaults: z.input<typeof listing>): Reply {
  const query = { ...defaults, ...queryOf(call, "Repository", listing) };
  const { type = "all", visibility = "all", affiliation, sort = "full_name", since, before } = query;
  if (query.type && (query.visibility || affiliation)) {
    throw unprocessable("If you specify visibility or affiliation, you cannot specify type.");
  }
  const kept = repos.filter((repo) => {
    const [isOwn, isFork] = [repo.owner === login, repo.parentId !== null];
    const kinds = [
      "all",
      repo.private ? "private" : "public",
      isFork ? "forks" : "sources",
      isOwn ? "owner" : "member",
    ];
    const isInTime = repo.updatedAt >= since && (before === undefined || repo.updatedAt < before);
    const isAffiliated = affiliation?.match(/[^\s,]+/g)?.includes(affiliationOf(call, repo, login)) ?? true;
    return kinds.includes(type) && kinds.includes(visibility) && isInTime && isAffiliated;
  });
  const ranks = {
    created: (repo: Repo) => repo.createdAt,
    updated: (repo: Repo) => repo.updatedAt,
    pushed: (repo: Repo) => pushedAt(call.state, repo),
    full_name: (repo: Repo) => fullName(repo).toLowerCase(),
  };
  const order = query.direction ?? (sort === "full_name" ? "asc" : "desc");
  return paged(call, sortedBy(kept, ranks[sort]), renderRepo, { direction: order });
}

function reposOf(call: Call, { login }: Account): Repo[] {
  return visibleRepos(call).filter((repo) => grantedRole(call.state, repo, login));
}

export const repoRoutes = [
  on("repos/get", (call) => json(renderFullRepo(call, repoAt(call)))),
  // GitHub's description leaves this out, but PyGithub calls it.
  {
    ...on("repos/get", (call) => {
      const repo = call.state.repos.require(call.param("id"));
      return json(renderFullRepo(call, repoNamed(call, repo.owner, repo.name)));
    }),
    route: "GET /repositories/{id}",
  },
  on("repos/create-for-authenticated-user", (call) => create(call, call.actor)),
  on("repos/create-in-org", (call) => create(call, orgOf(call.state, call.param("org")))),
  on("repos/update", (call) => {
    const repo = repoAt(call);
    const body = bodyOf(call, "Repository", changes, UNSUPPORTED);
    const { name, archived, default_branch: defaultBranch } = body;
    const updated = updateRepo(call, repo, { name, archived, defaultBranch, ...sharedFields(call, body) });
    return json(renderFullRepo(call, updated));
  }),
  on(
    "repos/delete",
    silently((call) => deleteRepo(call, repoAt(call))),
  ),
  on("repos/list-for-authenticated-user", (call) => list(call, reposOf(call, call.actor), call.actor.login, {})),
  on("repos/list-for-org", (call) => {
    const org = orgOf(call.state, call.param("org"));
    return list(call, reposOf(call, org), call.actor.login, { sort: "created" });
  }),
  on("repos/list-for-user", (call) => {
    const account = accountOf(call.state, call.param("username"));
    const repos = reposOf(call, account).filter((repo) => !repo.private);
    return list(call, repos, account.login, { type: "owner" });
  }),
  on("repos/get-all-topics", (call) => json({ names: repoAt(call).topics })),
  on("repos/replace-all-topics", (call) =>
    json({ names: setTopics(call, repoAt(call), bodyOf(call, "Repository", topics).names).topics }),
  ),
];
