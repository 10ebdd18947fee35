import { can, collaboratorsOf, repoOf, roleOf } from "../../domain/access.ts";
import { emailOf } from "../../domain/accounts.ts";
import { assignable } from "../../domain/issues.ts";
import { findLabel } from "../../domain/labels.ts";
import { codeStatistics } from "../../domain/languages.ts";
import { findMilestone } from "../../domain/milestones.ts";
import { latestRelease, releasesOf } from "../../domain/releases.ts";
import { findBranch, findCommit, findRef, isEmpty, refsUnder, TAGS } from "../../domain/revisions.ts";
import type { Account, Release, Repo, Settings } from "../../entities.ts";
import { pushedAt } from "../../render/repos.ts";
import { encodePath, webUrl } from "../../render/site.ts";
import { fullName, issueKey, within } from "../../tables.ts";
import { alwaysEmpty, holds, listed, type Order, ordered } from "../connections.ts";
import { unresolved } from "../errors.ts";
import {
  accountSource,
  asType,
  type Call,
  type FieldsOf,
  issueSource,
  personSource,
  refSource,
  repoSource,
  type Types,
} from "../sources.ts";
import { community } from "./community.ts";
import { objectNamed } from "./git.ts";
import { issueList, pullList } from "./issue-lists.ts";
import { LABEL_ORDERS } from "./issues.ts";

type Searching = { query?: string | null; orderBy?: Order | null; states?: string[] | null };

const SETTINGS: Record<string, keyof Settings> = {
  hasIssuesEnabled: "has_issues",
  hasProjectsEnabled: "has_projects",
  hasWikiEnabled: "has_wiki",
  hasDiscussionsEnabled: "has_discussions",
  isTemplate: "is_template",
  forkingAllowed: "allow_forking",
  mergeCommitAllowed: "allow_merge_commit",
  squashMergeAllowed: "allow_squash_merge",
  rebaseMergeAllowed: "allow_rebase_merge",
  autoMergeAllowed: "allow_auto_merge",
  allowUpdateBranch: "allow_update_branch",
  deleteBranchOnMerge: "delete_branch_on_merge",
  webCommitSignoffRequired: "web_commit_signoff_required",
};

function numbered(what: string, isPull?: boolean): FieldsOf<Repo>[string] {
  return {
    args: ["number"],
    resolve({ id: repoId }, { number }: { number: number }, call) {
      const issue = call.state.issues.get(issueKey({ repoId, number }));
      return issue && issue.isPull === (isPull ?? issue.isPull)
        ? issueSource(issue, call)
        : unresolved(`${what} with the number of ${number}`);
    },
  };
}

function optional<Row extends { id: number }>(
  type: "Label" | "Milestone" | "Release",
  row: Row | undefined,
): object | null {
  return row === undefined ? null : asType(type)(row);
}

function people(repo: Repo, { state }: Call, { query }: Searching): Account[] {
  return collaboratorsOf(state, repo).filter(({ login, name }) => holds(query, login, name));
}

function assignablePeople(repo: Repo, call: Call, args: Searching): Account[] {
  return people(repo, call, args).filter(({ login }) => assignable(call.state, repo, login));
}

function languagesOf(repo: Repo, { state }: Call): { name: string; size: number }[] {
  return codeStatistics(state, repo).languages.map(([name, size]) => ({ name, size }));
}

const Repository: FieldsOf<Repo> = {
  ...Object.fromEntries(Object.entries(SETTINGS).map(([field, name]) => [field, (repo: Repo) => repo.settings[name]])),
  ...community,
  nameWithOwner: fullName,
  owner: ({ owner }, _, call) => personSource(owner, call),
  url: webUrl,
  resourcePath: (repo) => `/${fullName(repo)}`,
  sshUrl: (repo) => `git@github.com:${fullName(repo)}.git`,
  homepageUrl: ({ homepage }) => homepage,
  isPrivate: (repo) => repo.private,
  visibility: (repo) => (repo.private ? "PRIVATE" : "PUBLIC"),
  isArchived: ({ archived }) => archived,
  archivedAt: ({ archived, updatedAt }) => (archived ? updatedAt : null),
  isFork: ({ parentId }) => parentId !== null,
  isEmpty: (repo, _, { state }) => isEmpty(state, repo),
  isInOrganization: ({ owner }, _, call) => personSource(owner, call)?.__typename === "Organization",
  isMirror: () => false,
  isLocked: () => false,
  isDisabled: () => false,
  mirrorUrl: () => null,
  templateRepository: () => null,
  mergeQueue: { args: ["branch"], resolve: () => null },
  isUserConfigurationRepository: ({ owner, name }) => owner.toLowerCase() === name.toLowerCase(),
  openGraphImageUrl: (repo) => `https://opengraph.githubassets.com/1/${fullName(repo)}`,
  usesCustomOpenGraphImage: () => false,
  viewerSubscription: () => "UNSUBSCRIBED",
  viewerDefaultCommitEmail: (_repo, _, { actor }) => emailOf(actor),
  viewerPossibleCommitEmails: (_repo, _, { actor }) => [emailOf(actor)],
  pushedAt: (repo, _, { state }) => pushedAt(state, repo),
  diskUsage: (repo, _, { state }) => Math.ceil(codeStatistics(state, repo).bytes / 1024),
  parent({ parentId }, _, call) {
    const parent = parentId === null ? undefined : call.state.repos.get(parentId);
    return parent && can(call, parent, "read") ? repoSource(parent) : null;
  },
  forkCount: ({ id }, _, { state }) => state.repos.by("parent", id).length,
  forks: listed(
    ({ id }, call) => call.state.repos.by("parent", id).filter((fork) => can(call, fork, "read")),
    repoSource,
  ),
  stargazerCount: ({ id }, _, { state }) => state.stars.by("repo", id).length,
  stargazers: listed(({ id }, { state }) => state.stars.by("repo", id).map(({ login }) => login), personSource),
  watchers: alwaysEmpty(),
  projects: alwaysEmpty("states", "search"),
  projectsV2: alwaysEmpty("query"),
  issueTypes: alwaysEmpty(),
  repositoryTopics: listed(
    ({ topics }) => topics,
    (name) => ({ topic: { name } }),
  ),
  primaryLanguage: (repo, _, call) => languagesOf(repo, call)[0] ?? null,
  languages: listed(
    (repo, call, { orderBy }: Searching) => {
      const items = ordered(languagesOf(repo, call), orderBy, { SIZE: ({ size }) => size });
      const totalSize = items.reduce((sum, { size }) => sum + size, 0);
      return { items, extras: { totalSize }, edge: ({ size }: { name: string; size: number }) => ({ size }) };
    },
    undefined,
    ["orderBy"],
  ),
  viewerPermission: (repo, _, { state, actor }) => roleOf(state, repo, actor.login)?.toUpperCase() ?? null,
  viewerCanAdminister: (repo, _, call) => can(call, repo, "admin"),
  viewerHasStarred: ({ id }, _, { state, actor }) => state.stars.get(within(id, actor.login)) !== undefined,
  viewerDefaultMergeMethod: ({ settings }) =>
    settings.allow_merge_commit ? "MERGE" : settings.allow_squash_merge ? "SQUASH" : "REBASE",
  collaborators: listed(
    (repo, call, args: Searching) => ({
      items: people(repo, call, args),
      edge: ({ login }: Account) => ({ permission: roleOf(call.state, repo, login)?.toUpperCase() }),
    }),
    accountSource,
    ["query"],
  ),
  assignableUsers: listed(assignablePeople, accountSource, ["query"]),
  mentionableUsers: listed(people, accountSource, ["query"]),
  suggestedActors: listed(assignablePeople, accountSource, ["query", "capabilities"]),

  issue: numbered("an Issue", false),
  pullRequest: numbered("a PullRequest", true),
  issueOrPullRequest: numbered("an issue or pull request"),
  issues: issueList(({ id }, { state }) => state.issues.by("repo", id)),
  pullRequests: pullList(({ id }, { state }) => state.issues.by("repo", id)),
  label: {
    args: ["name"],
    resolve: (repo, { name }: { name: string }, { state }) => optional("Label", findLabel(state, repo, name)),
  },
  labels: listed(
    ({ id }, { state }, { query, orderBy }: Searching) =>
      ordered(
        state.labels.by("repo", id).filter(({ name, description }) => holds(query, name, description)),
        orderBy,
        LABEL_ORDERS,
      ),
    asType("Label"),
    ["query", "orderBy"],
  ),
  milestone: {
    args: ["number"],
    resolve: (repo, { number }: { number: number }, { state }) =>
      optional("Milestone", findMilestone(state, repo, number)),
  },
  milestones: listed(
    ({ id }, { state }, { query, states, orderBy }: Searching) =>
      ordered(
        state.milestones
          .by("repo", id)
          .filter((one) => holds(query, one.title) && (!states?.length || states.includes(one.state.toUpperCase()))),
        orderBy,
        {
          NUMBER: (one) => one.number,
          DUE_DATE: (one) => one.dueOn ?? "",
          CREATED_AT: (one) => one.createdAt,
          UPDATED_AT: (one) => one.updatedAt,
        },
      ),
    asType("Milestone"),
    ["query", "states", "orderBy"],
  ),

  defaultBranchRef: (repo, _, { state }) => refSource(findBranch(state, repo, repo.defaultBranch)),
  ref: {
    args: ["qualifiedName"],
    resolve: (repo, { qualifiedName: name }: { qualifiedName: string }, { state }) =>
      refSource(findRef(state, repo, name) ?? findBranch(state, repo, name) ?? findRef(state, repo, TAGS + name)),
  },
  refs: listed(
    (repo, { state }, { refPrefix, query, orderBy }: Searching & { refPrefix: string }) =>
      ordered(
        refsUnder(state, repo, refPrefix).filter(({ name }) => holds(query, name.slice(refPrefix.length))),
        orderBy,
        {
          ALPHABETICAL: ({ name }) => name,
          TAG_COMMIT_DATE: ({ name }) => findCommit(state, repo, name)?.committer.time ?? 0,
        },
      ),
    refSource,
    ["refPrefix", "query", "orderBy"],
  ),
  object: {
    args: ["oid", "expression"],
    resolve: (repo, { oid, expression }: { oid?: string; expression?: string }, call) =>
      objectNamed(call, repo, oid ?? expression ?? ""),
  },
  latestRelease: (repo, _, { state }) => optional("Release", latestRelease(state, repo)),
  release: {
    args: ["tagName"],
    resolve: (repo, { tagName }: { tagName: string }, call) =>
      optional(
        "Release",
        releasesOf(call, repo).find(({ tag }) => tag === tagName),
      ),
  },
  releases: listed(
    (repo, call, { orderBy }: Searching) =>
      ordered(releasesOf(call, repo), orderBy, { CREATED_AT: (one) => one.createdAt, NAME: (one) => one.name ?? "" }),
    asType("Release"),
    ["orderBy"],
  ),
};

const ReleaseFields: FieldsOf<Release> = {
  tagName: ({ tag }) => tag,
  tag: ({ repoId, tag }, _, { state }) => refSource(findRef(state, { id: repoId }, TAGS + tag)),
  description: ({ body }) => body,
  isDraft: ({ draft }) => draft,
  isPrerelease: ({ prerelease }) => prerelease,
  isLatest: (release, _, { state }) => latestRelease(state, repoOf(state, release))?.id === release.id,
  immutable: () => false,
  author: ({ author }, _, call) => personSource(author, call),
  url: (release, _, { state }) => `${webUrl(repoOf(state, release))}/releases/tag/${encodePath(release.tag)}`,
};

export const repositoryTypes: Types = { Repository, Release: ReleaseFields };
