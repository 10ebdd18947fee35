import type { Field } from "../../../kit/graphql/definition.ts";
import { ISSUE_ORDERS, mentions } from "../../domain/issue-lists.ts";
import { labelsOf } from "../../domain/labels.ts";
import type { Issue } from "../../entities.ts";
import { type GitHubShape, type GitHubState, issueKey } from "../../tables.ts";
import { type Listing, listed, type Order, ordered } from "../connections.ts";
import { type Call, issueSource } from "../sources.ts";

const PLAIN_FILTERS = ["assignee", "createdBy", "mentioned", "milestone", "milestoneNumber", "since"] as const;

interface Filter
  extends Partial<Record<(typeof PLAIN_FILTERS)[number] | "baseRefName" | "headRefName", string | null>> {
  states?: string[] | null;
  labels?: string[] | null;
}

export interface IssueListArgs extends Filter {
  filterBy?: Filter | null;
  orderBy?: Order | null;
}

export function stateOf(state: GitHubState, issue: Issue): string {
  return issue.isPull && state.pulls.require(issueKey(issue)).mergedAt ? "MERGED" : issue.state.toUpperCase();
}

/** `*` asks for any value, and `none` for no value. */
function fits(wanted: string | null | undefined, values: readonly (string | number)[]): boolean {
  if (!wanted) return true;
  if (wanted === "*" || wanted === "none") return values.length > 0 === (wanted === "*");
  return values.some((value) => `${value}`.toLowerCase() === wanted.toLowerCase());
}

function passes(state: GitHubState, issue: Issue, filter: Filter): boolean {
  const { states, labels, mentioned, since, baseRefName, headRefName } = filter;
  const milestones = issue.milestoneId === null ? [] : [state.milestones.require(issue.milestoneId)];
  const pull = issue.isPull ? state.pulls.require(issueKey(issue)) : undefined;
  const isNamed = (name: string): boolean =>
    labelsOf(state, issue).some((one) => one.name.toLowerCase() === name.toLowerCase());
  return (
    (!states?.length || states.includes(stateOf(state, issue))) &&
    // Unlike in REST, one of the labels is enough.
    (!labels?.length || labels.some(isNamed)) &&
    fits(filter.assignee, issue.assignees) &&
    fits(filter.createdBy, [issue.author]) &&
    fits(
      filter.milestone,
      milestones.map(({ id }) => id),
    ) &&
    fits(
      filter.milestoneNumber,
      milestones.map(({ number }) => number),
    ) &&
    (!mentioned || mentions(state, issue, mentioned)) &&
    (!since || issue.updatedAt >= since) &&
    (!baseRefName || pull?.baseRef === baseRefName) &&
    (!headRefName || pull?.headRef === headRefName)
  );
}

export function issueListing(
  state: GitHubState,
  issues: readonly Issue[],
  isPull: boolean,
  args: IssueListArgs,
): Listing<Issue> {
  const { created, updated, comments } = ISSUE_ORDERS;
  return {
    items: ordered(issues, args.orderBy, { CREATED_AT: created, UPDATED_AT: updated, COMMENTS: comments }),
    matches: (issue) =>
      issue.isPull === isPull && passes(state, issue, args) && passes(state, issue, args.filterBy ?? {}),
  };
}

function listOf(isPull: boolean, ...built: string[]) {
  return <Source>(issuesOf: (source: Source, call: Call) => readonly Issue[]): Field<GitHubShape, Source> =>
    listed(
      (source: Source, call, args: IssueListArgs) => issueListing(call.state, issuesOf(source, call), isPull, args),
      issueSource,
      ["states", "labels", "orderBy", ...built],
    );
}

export const issueList = listOf(false, ...[...PLAIN_FILTERS, "states", "labels"].map((name) => `filterBy.${name}`));
export const pullList = listOf(true, "baseRefName", "headRefName");
