import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import { json, noContent, type Reply } from "../../kit/reply.ts";
import { collaboratorsOf, grantedRole, repoOf, visibleRepos } from "../domain/access.ts";
import { orgOf } from "../domain/accounts.ts";
import { ISSUE_ORDERS, listIssues } from "../domain/issue-lists.ts";
import { addAssignees, assignable, createIssue, removeAssignees, setLocked, updateIssue } from "../domain/issues.ts";
import { type Repo, STATE_REASONS } from "../entities.ts";
import { notFound } from "../errors.ts";
import { renderUser } from "../render/accounts.ts";
import { renderIssueWithRepo } from "../render/events.ts";
import { renderIssue } from "../render/issues.ts";
import { bodyOf, direction, openState, queryOf, stateFilter, time } from "./input.ts";
import { labelNames } from "./labels.ts";
import { type Call, issueAt, operationsOn, repoAt, silently } from "./operation.ts";
import { paged, pagedOnce, sortedBy } from "./paging.ts";

const on = operationsOn("issues");
const pageOfIssues = pagedOnce(renderIssue);
const onUsers = operationsOn("users");

const title = z.union([z.string(), z.int().transform(String)]);
const fields = {
  body: z.string().nullish(),
  labels: labelNames.nullish().transform((names) => names ?? undefined),
  assignee: z.string().nullish(),
  assignees: z.array(z.string()).nullish(),
  milestone: z.union([z.int(), z.string()]).nullish(),
};
const creation = z.object({ title, ...fields });
const changes = z.object({
  title: title.nullish().transform((text) => text ?? undefined),
  ...fields,
  state: openState.optional(),
  state_reason: z.enum(STATE_REASONS).nullish(),
});
const UNSUPPORTED = ["type", "issue_field_values", "parent_issue_id", "duplicate_issue_id"];

const listing = z.object({
  state: stateFilter,
  labels: z
    .string()
    .transform((names) => names.split(",").filter((name) => name.trim() !== ""))
    .optional(),
  since: time.optional(),
  sort: z.enum(["created", "updated", "comments"]).catch("created"),
  direction: direction.catch("desc"),
});
const person = z.string().optional();
const repoListing = listing.extend({ assignee: person, creator: person, mentioned: person, milestone: person });
const ownListing = listing.extend({
  filter: z.enum(["assigned", "created", "mentioned", "subscribed", "repos", "all"]).default("assigned"),
});
const assigneeList = z.object({ assignees: z.union([z.array(z.string()), z.string().transform((one) => [one])]) });
const locking = z.object({ lock_reason: z.enum(["off-topic", "too heated", "resolved", "spam"]).optional() });

function assigneesIn(body: { assignee?: string | null; assignees?: string[] | null }): string[] | undefined {
  return body.assignees ?? (body.assignee === undefined ? undefined : body.assignee ? [body.assignee] : []);
}

function listAcross(call: Call, includes: (repo: Repo) => boolean): Reply {
  const { filter, ...query } = queryOf(call, "Issue", ownListing, ["type"]);
  if (filter === "subscribed") throw gap("listing issues by subscription");
  const { login } = call.actor;
  const own = { assigned: { assignee: login }, created: { creator: login }, mentioned: { mentioned: login } };
  const narrowed = filter === "all" || filter === "repos" ? query : { ...query, ...own[filter] };
  const repos = visibleRepos(call).filter((repo) => includes(repo) && grantedRole(call.state, repo, login));
  const issues = repos.flatMap((repo) => listIssues(call.state, repo, narrowed));
  return paged(call, sortedBy(issues, ISSUE_ORDERS[query.sort]), renderIssueWithRepo, query);
}

function checkAssignable(call: Call, repo: Repo): Reply {
  if (assignable(call.state, repo, call.param("assignee")) === undefined) throw notFound();
  return noContent();
}

export const issueRoutes = [
  on("issues/list-for-repo", (call) => {
    const repo = repoAt(call);
    const query = queryOf(call, "Issue", repoListing, ["type", "issue_field_values"]);
    return pageOfIssues(call, listIssues(call.state, repo, query), query.direction);
  }),
  on("issues/list", (call) => listAcross(call, () => true)),
  on("issues/list-for-authenticated-user", (call) => listAcross(call, () => true)),
  on("issues/list-for-org", (call) => {
    const org = orgOf(call.state, call.param("org"));
    return listAcross(call, (repo) => repo.owner === org.login);
  }),
  on("issues/get", (call) => json(renderIssue(call, issueAt(call)))),
  on("issues/create", (call) => {
    const repo = repoAt(call);
    const body = bodyOf(call, "Issue", creation, UNSUPPORTED);
    const issue = renderIssue(call, createIssue(call, repo, Object.assign(body, { assignees: assigneesIn(body) })));
    return json(issue, 201, { location: String(issue.url) });
  }),
  on("issues/update", (call) => {
    const issue = issueAt(call);
    const body = bodyOf(call, "Issue", changes, UNSUPPORTED);
    const updated = updateIssue(call, issue, { ...body, assignees: assigneesIn(body), stateReason: body.state_reason });
    return json(renderIssue(call, updated));
  }),
  on(
    "issues/lock",
    silently((call) => setLocked(call, issueAt(call), true, bodyOf(call, "Issue", locking).lock_reason)),
  ),
  on(
    "issues/unlock",
    silently((call) => setLocked(call, issueAt(call), false)),
    "update",
  ),
  on(
    "issues/add-assignees",
    (call) =>
      json(renderIssue(call, addAssignees(call, issueAt(call), bodyOf(call, "Issue", assigneeList).assignees)), 201),
    "update",
  ),
  on(
    "issues/remove-assignees",
    (call) =>
      json(renderIssue(call, removeAssignees(call, issueAt(call), bodyOf(call, "Issue", assigneeList).assignees))),
    "update",
  ),
  onUsers("issues/list-assignees", (call) => {
    const people = collaboratorsOf(call.state, repoAt(call)).flatMap(({ type, login }) =>
      type === "User" ? login : [],
    );
    return paged(call, people.sort(), renderUser);
  }),
  onUsers("issues/check-user-can-be-assigned", (call) => checkAssignable(call, repoAt(call))),
  onUsers("issues/check-user-can-be-assigned-to-issue", (call) =>
    checkAssignable(call, repoOf(call.state, issueAt(call))),
  ),
];
