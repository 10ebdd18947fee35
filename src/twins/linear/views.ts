import { type Collections, collectionsOver } from "../../world/collection.ts";
import { identifierOf, labelsOf, lastUpdateOf, priorityLabelOf, progressOf, rowAt, unarchived } from "./derived.ts";
import type { LinearState, LinearTables } from "./entities.ts";
import type { Kind, Rows } from "./rows.ts";

const collection = collectionsOver<LinearTables>();

/** A collection whose items are its table's rows, cut down to `own` fields, with `joined` ones from other tables. */
function view<Name extends Kind>(
  table: Name,
  nouns: string[],
  own: readonly (keyof Rows[Name] & string)[],
  joined: Record<string, (row: Rows[Name], state: LinearState) => NonNullable<unknown> | null | undefined> = {},
): Collections<LinearTables> {
  const stored = ["id", ...own, "createdAt", "archivedAt"];
  const itemOf = (row: Rows[Name], state: LinearState): object =>
    Object.fromEntries([
      ...stored.map((field) => [field, row[field as keyof Rows[Name]]]),
      ...Object.entries(joined).map(([field, read]) => [field, read(row, state) ?? null]),
    ]);
  const fields = [...stored, ...Object.keys(joined)];
  const tombstone = table === "workflow_states" ? undefined : "archivedAt";
  return { [table]: collection({ fields, nouns, tombstone, from: { [table]: itemOf } }) };
}

type Reader<Field extends string> = (row: Record<Field, string | null>, state: LinearState) => string | undefined;

const teamKey: Reader<"teamId"> = (row, state) => rowAt(state.teams, row.teamId)?.key;
const userName: Reader<"userId"> = (row, state) => rowAt(state.users, row.userId)?.name;
const creatorName: Reader<"creatorId"> = (row, state) => rowAt(state.users, row.creatorId)?.name;
const projectName: Reader<"projectId"> = (row, state) => rowAt(state.projects, row.projectId)?.name;
const issueIdentifier: Reader<"issueId"> = (row, state) => {
  const issue = rowAt(state.issues, row.issueId);
  return issue && identifierOf(issue, state);
};

const issues = view(
  "issues",
  ["ticket"],
  [
    ...([
      "number",
      "title",
      "description",
      "priority",
      "estimate",
      "dueDate",
      "sortOrder",
      "stateId",
      "teamId",
    ] as const),
    ...(["assigneeId", "labelIds", "projectId", "projectMilestoneId", "cycleId", "parentId", "subscriberIds"] as const),
    ...([
      "startedAt",
      "completedAt",
      "canceledAt",
      "snoozedUntilAt",
      "prioritySortOrder",
      "subIssueSortOrder",
    ] as const),
  ],
  {
    identifier: identifierOf,
    priorityLabel: priorityLabelOf,
    stateName: (issue, state) => state.workflow_states.get(issue.stateId)?.name,
    stateType: (issue, state) => state.workflow_states.get(issue.stateId)?.type,
    teamKey,
    teamName: (issue, state) => state.teams.get(issue.teamId)?.name,
    assigneeName: (issue, state) => rowAt(state.users, issue.assigneeId)?.name,
    assigneeEmail: (issue, state) => rowAt(state.users, issue.assigneeId)?.email,
    creatorName,
    labelNames: (issue, state) => labelsOf(issue, state).map((label) => label.name),
    projectName,
    milestoneName: (issue, state) => rowAt(state.project_milestones, issue.projectMilestoneId)?.name,
    cycleName: (issue, state) => rowAt(state.cycles, issue.cycleId)?.name,
    cycleNumber: (issue, state) => rowAt(state.cycles, issue.cycleId)?.number,
    parentIdentifier: (issue, state) => issueIdentifier({ issueId: issue.parentId }, state),
    commentCount: (issue, state) => unarchived(state.comments.by("on", issue.id)).length,
    trashed: (issue) => issue.trashed === true,
  },
);

const projects = view(
  "projects",
  [],
  [
    "name",
    "description",
    "content",
    "priority",
    "startDate",
    "targetDate",
    "leadId",
    "memberIds",
    "color",
    "icon",
    "sortOrder",
    "completedAt",
    "canceledAt",
  ],
  {
    state: (project, state) => state.project_statuses.get(project.statusId)?.type,
    health: (project, state) => lastUpdateOf(project, state)?.health,
    teamNames: (project, state) => project.teamIds.map((id) => state.teams.require(id).name),
    leadName: (project, state) => rowAt(state.users, project.leadId)?.name,
    progress: (project, state) => progressOf(state.issues.by("project", project.id), state),
    issueCount: (project, state) => unarchived(state.issues.by("project", project.id)).length,
    trashed: (project) => project.trashed === true,
  },
);

const teams = view(
  "teams",
  [],
  [
    ...(["name", "key", "description", "icon", "color", "private", "timezone", "defaultIssueStateId"] as const),
    ...(["triageEnabled", "cyclesEnabled", "cycleDuration", "upcomingCycleCount"] as const),
    ...(["issueEstimationType", "issueEstimationAllowZero", "issueEstimationExtended"] as const),
  ],
);

const users = view(
  "users",
  ["member"],
  [
    ...(["name", "displayName", "email", "active", "admin", "guest", "title", "description", "avatarUrl"] as const),
    ...(["timezone", "statusEmoji", "statusLabel", "statusUntilAt"] as const),
  ],
);

export const collections: Collections<LinearTables> = {
  ...issues,
  ...view(
    "comments",
    [],
    ["body", "issueId", "projectId", "projectUpdateId", "parentId", "userId", "resolvedAt", "quotedText"],
    {
      issueIdentifier,
      userName,
    },
  ),
  ...teams,
  ...users,
  ...view("labels", [], ["name", "color", "description", "isGroup", "groupType", "parentId", "retiredAt"], { teamKey }),
  ...projects,
  ...view("cycles", ["sprint"], ["number", "name", "description", "startsAt", "endsAt", "completedAt"], { teamKey }),
  ...view("workflow_states", ["status", "workflow state"], ["name", "type", "color", "description", "position"], {
    teamKey,
  }),
  ...view("team_memberships", ["team membership"], ["teamId", "userId", "owner", "sortOrder"], { teamKey, userName }),
  ...view("project_updates", ["project update"], ["body", "health", "projectId", "userId"], { projectName, userName }),
  ...view(
    "project_milestones",
    ["project milestone"],
    ["name", "description", "targetDate", "projectId", "sortOrder"],
    {
      projectName,
    },
  ),
  ...view("issue_relations", ["issue relation"], ["type", "issueId", "relatedIssueId"], {
    issueIdentifier,
    relatedIssueIdentifier: (relation, state) => issueIdentifier({ issueId: relation.relatedIssueId }, state),
  }),
  ...view("attachments", [], ["title", "subtitle", "url", "iconUrl", "metadata", "issueId"], { issueIdentifier }),
  ...view("reactions", [], ["emoji", "issueId", "commentId", "projectUpdateId", "userId"], {
    issueIdentifier,
    userName,
  }),
  ...view(
    "documents",
    [],
    ["title", "content", "projectId", "issueId", "teamId", "cycleId", "ownerId", "icon", "color", "sortOrder"],
    {
      projectName,
      creatorName,
      trashed: (document) => document.trashed === true,
    },
  ),
};
