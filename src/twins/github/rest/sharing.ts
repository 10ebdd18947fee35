import { z } from "zod";
import { json, noContent } from "../../kit/reply.ts";
import {
  collaboratorsOf,
  grantedRole,
  isAtLeast,
  repoOf,
  requireRole,
  roleOf,
  rowIn,
  visibleRepos,
} from "../domain/access.ts";
import { accountOf, orgOf } from "../domain/accounts.ts";
import { addCollaborator, forkRepo, removeCollaborator, setStarred } from "../domain/sharing.ts";
import { type Account, type Invitation, type Repo, ROLES } from "../entities.ts";
import { notFound } from "../errors.ts";
import { nodeId } from "../node-id.ts";
import { renderUser } from "../render/accounts.ts";
import { renderFullRepo, renderPermissions, renderRepo } from "../render/repos.ts";
import { apiUrl, type Rendered, webUrl } from "../render/site.ts";
import { within } from "../tables.ts";
import { bodyOf, direction, queryOf } from "./input.ts";
import { type Call, operationsOn, repoAt, silently } from "./operation.ts";
import { paged, sortedBy } from "./paging.ts";

const on = operationsOn("collaborators");
const onRepos = operationsOn("repos");
const onStars = operationsOn("stars");

const role = z
  .enum([...ROLES, "pull", "push"])
  .transform((name) => (name === "pull" ? "read" : name === "push" ? "write" : name));
const listing = z.object({
  affiliation: z.enum(["outside", "direct", "all"]).default("all"),
  permission: role.default("read"),
});
const grant = z.object({ permission: role.default("write") });
const forking = z.object({
  organization: z.string().optional(),
  name: z.string().optional(),
  default_branch_only: z.boolean().optional(),
});
const forkListing = z.object({ sort: z.enum(["newest", "oldest", "stargazers", "watchers"]).default("newest") });
const starListing = z.object({
  sort: z.enum(["created", "updated"]).default("created"),
  direction: direction.default("desc"),
});

/** The three roles of GitHub's older permission model. */
const BASE_ROLES = { read: "read", triage: "read", write: "write", maintain: "write", admin: "admin", none: "none" };

function personAt(call: Call): Account {
  return accountOf(call.state, call.param("username"));
}

function renderCollaborator(call: Call, repo: Repo, login: string): Rendered {
  const held = roleOf(call.state, repo, login);
  return { ...renderUser(call, login), permissions: renderPermissions(held), role_name: held ?? "" };
}

function renderInvitation(call: Call, invitation: Invitation): Rendered {
  const { id, login, inviter } = invitation;
  const repo = repoOf(call.state, invitation);
  return {
    id,
    node_id: nodeId("RepositoryInvitation", id),
    repository: renderRepo(call, repo),
    invitee: renderUser(call, login),
    inviter: renderUser(call, inviter),
    permissions: invitation.role,
    created_at: invitation.createdAt,
    url: `${apiUrl(call)}/user/repository_invitations/${id}`,
    html_url: `${webUrl(repo)}/invitations`,
  };
}

function administered(call: Call): Repo {
  const repo = repoAt(call);
  requireRole(call, repo, "admin");
  return repo;
}

export const sharingRoutes = [
  on("repos/list-collaborators", (call) => {
    const { state } = call;
    const repo = repoAt(call);
    const { affiliation, permission } = queryOf(call, "Collaborator", listing);
    const kept = collaboratorsOf(state, repo).filter(({ login }) => {
      const isMember = state.memberships.get(within(repo.owner, login)) !== undefined;
      const kinds = {
        all: true,
        outside: !isMember && login !== repo.owner,
        direct: !isMember || state.collaborators.get(within(repo.id, login)),
      };
      return kinds[affiliation] && isAtLeast(roleOf(state, repo, login), permission);
    });
    return paged(call, kept, (_, { login }) => renderCollaborator(call, repo, login));
  }),
  on("repos/check-collaborator", (call) => {
    if (!grantedRole(call.state, repoAt(call), personAt(call).login)) throw notFound();
    return noContent();
  }),
  on("repos/get-collaborator-permission-level", (call) => {
    const [repo, { login }] = [repoAt(call), personAt(call)];
    const user = renderCollaborator(call, repo, login);
    return json({ permission: BASE_ROLES[roleOf(call.state, repo, login) ?? "none"], role_name: user.role_name, user });
  }),
  on(
    "repos/add-collaborator",
    (call) => {
      const invitation = addCollaborator(
        call,
        repoAt(call),
        personAt(call),
        bodyOf(call, "Repository", grant).permission,
      );
      return invitation ? json(renderInvitation(call, invitation), 201) : noContent();
    },
    "create",
  ),
  on(
    "repos/remove-collaborator",
    silently((call) => removeCollaborator(call, repoAt(call), personAt(call))),
  ),
  on("repos/list-invitations", (call) =>
    paged(call, call.state.invitations.by("repo", administered(call).id), renderInvitation),
  ),
  on(
    "repos/delete-invitation",
    silently((call) => {
      const repo = administered(call);
      removeCollaborator(
        call,
        repo,
        accountOf(call.state, rowIn(call.state.invitations, repo, call.param("invitation_id")).login),
      );
    }),
  ),
  onRepos("repos/create-fork", (call) => {
    const { organization, name, default_branch_only: defaultBranchOnly } = bodyOf(call, "Fork", forking);
    const owner = organization ? orgOf(call.state, organization) : call.actor;
    return json(renderFullRepo(call, forkRepo(call, repoAt(call), owner, { name, defaultBranchOnly })), 202);
  }),
  onRepos("repos/list-forks", (call) => {
    const [{ id }, { sort }] = [repoAt(call), queryOf(call, "Fork", forkListing)];
    const forks = visibleRepos(call).filter(({ parentId }) => parentId === id);
    const ordered = sortedBy(forks, (fork) =>
      sort.endsWith("est") ? fork.createdAt : call.state.stars.countBy("repo", fork.id),
    );
    return paged(call, ordered, renderRepo, { direction: sort === "oldest" ? "asc" : "desc" });
  }),
  onStars(
    "activity/star-repo-for-authenticated-user",
    silently((call) => setStarred(call, repoAt(call), true)),
    "create",
  ),
  onStars(
    "activity/unstar-repo-for-authenticated-user",
    silently((call) => setStarred(call, repoAt(call), false)),
  ),
  onStars(
    "activity/check-repo-is-starred-by-authenticated-user",
    silently((call) => call.state.stars.require(within(repoAt(call).id, call.actor.login))),
  ),
  onStars("activity/list-stargazers-for-repo", (call) =>
    paged(
      call,
      call.state.stars.by("repo", repoAt(call).id).map(({ login }) => login),
      renderUser,
    ),
  ),
  onStars("activity/list-repos-starred-by-authenticated-user", (call) => {
    const query = queryOf(call, "Star", starListing);
    const repos = call.state.stars
      .all()
      .flatMap((star) => (star.login === call.actor.login ? repoOf(call.state, star) : []));
    return paged(
      call,
      query.sort === "created" ? repos : sortedBy(repos, ({ updatedAt }) => updatedAt),
      renderRepo,
      query,
    );
  }),
];
