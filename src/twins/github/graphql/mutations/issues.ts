import { findRepo, repoOf } from "../../domain/access.ts";
import { deleteIssue } from "../../domain/issue-deletion.ts";
import { createIssue, type IssueChanges, updateIssue } from "../../domain/issues.ts";
import { addSubIssue, removeSubIssue } from "../../domain/sub-issues.ts";
import type { Issue, OpenState, StateReason } from "../../entities.ts";
import { unprocessable } from "../../errors.ts";
import { issueKey } from "../../tables.ts";
import { unresolved } from "../errors.ts";
import { noSuchNode, rowAt } from "../nodes.ts";
import { type Call, issueSource, repoSource } from "../sources.ts";
import { type Mutations, mutation, UPDATES_ISSUE } from "./mutation.ts";

export interface Edits {
  title?: string;
  body?: string;
  state?: "OPEN" | "CLOSED";
  labelIds?: string[];
  assigneeIds?: string[];
  milestoneId?: string | null;
  projectIds?: string[];
}

export const EDITS = ["title", "body", "state", "labelIds", "assigneeIds", "milestoneId", "projectIds"] as const;

export function labelNames(call: Call, repoId: number, ids: readonly string[]): string[] {
  return ids.map((id) => {
    const label = rowAt(call, id, "Label");
    return label.repoId === repoId ? label.name : noSuchNode(id);
  });
}

export function logins(call: Call, ids: readonly string[]): string[] {
  return ids.map((id) => rowAt(call, id, "User", "Bot").login);
}

/** Turns ids into the names that the domain takes. */
export function changesFrom(call: Call, repoId: number, edits: Edits): IssueChanges {
  const { title, body, state, labelIds, assigneeIds, milestoneId, projectIds = [] } = edits;
  // There are no projects, so any id of one is wrong.
  for (const id of projectIds) noSuchNode(id);
  const milestone = milestoneId ? rowAt(call, milestoneId, "Milestone") : undefined;
  if (milestoneId && milestone?.repoId !== repoId) noSuchNode(milestoneId);
  return {
    title,
    body,
    state: state?.toLowerCase() as OpenState | undefined,
    labels: labelIds && labelNames(call, repoId, labelIds),
    assignees: assigneeIds && logins(call, assigneeIds),
    milestone: milestoneId === null ? null : milestone?.number,
  };
}

function updated(call: Call, issue: Issue, changes: IssueChanges): object {
  return { issue: issueSource(updateIssue(call, issue, changes), call) };
}

function issueAtUrl(call: Call, url: string): Issue {
  const [, owner = "", name = "", number = ""] = /github\.com\/([^/]+)\/([^/]+)\/issues\/(\d+)/.exec(url) ?? [];
  const repo = findRepo(call, owner, name);
  return (repo && call.state.issues.get(issueKey({ repoId: repo.id, number }))) ?? unresolved(`an Issue at ${url}`);
}

export const issueMutations: Mutations = {
  createIssue: mutation<Edits & { repositoryId: string; title: string; parentIssueId?: string }>(
    [...EDITS, "repositoryId", "parentIssueId"],
    (input, call) => {
      const repo = rowAt(call, input.repositoryId, "Repository");
      const issue = createIssue(call, repo, { ...changesFrom(call, repo.id, input), title: input.title });
      if (input.parentIssueId) addSubIssue(call, rowAt(call, input.parentIssueId, "Issue"), issue);
      return { issue: issueSource(issue, call) };
    },
  ),
  updateIssue: mutation<Edits & { id: string }>([...EDITS, "id"], (input, call) => {
    const issue = rowAt(call, input.id, "Issue");
    return updated(call, issue, changesFrom(call, issue.repoId, input));
  }),
  closeIssue: mutation<{ issueId: string; stateReason?: string; duplicateIssueId?: string }>(
    ["issueId", "stateReason", "duplicateIssueId"],
    ({ issueId, stateReason, duplicateIssueId }, call) => {
      if (duplicateIssueId) rowAt(call, duplicateIssueId, "Issue");
      if (duplicateIssueId === issueId) throw unprocessable("An issue cannot be a duplicate of itself");
      const reason = stateReason?.toLowerCase() as StateReason | undefined;
      return updated(call, rowAt(call, issueId, "Issue"), { state: "closed", stateReason: reason });
    },
  ),
  reopenIssue: mutation<{ issueId: string }>(["issueId"], ({ issueId }, call) =>
    updated(call, rowAt(call, issueId, "Issue"), { state: "open" }),
  ),
  deleteIssue: mutation<{ issueId: string }>(["issueId"], ({ issueId }, call) => {
    const issue = rowAt(call, issueId, "Issue");
    deleteIssue(call, issue);
    return { repository: repoSource(repoOf(call.state, issue)) };
  }),
  addSubIssue: mutation<{ issueId: string; subIssueId?: string; subIssueUrl?: string; replaceParent?: boolean }>(
    ["issueId", "subIssueId", "subIssueUrl", "replaceParent"],
    ({ issueId, subIssueId = "", subIssueUrl, replaceParent }, call) => {
      const parent = rowAt(call, issueId, "Issue");
      const child = subIssueUrl ? issueAtUrl(call, subIssueUrl) : rowAt(call, subIssueId, "Issue");
      addSubIssue(call, parent, child, replaceParent);
      return { issue: issueSource(parent, call), subIssue: issueSource(child, call) };
    },
    UPDATES_ISSUE,
  ),
  removeSubIssue: mutation<{ issueId: string; subIssueId: string }>(
    ["issueId", "subIssueId"],
    ({ issueId, subIssueId }, call) => {
      const [parent, child] = [rowAt(call, issueId, "Issue"), rowAt(call, subIssueId, "Issue")];
      removeSubIssue(call, parent, child);
      return { issue: issueSource(parent, call), subIssue: issueSource(child, call) };
    },
    UPDATES_ISSUE,
  ),
};
