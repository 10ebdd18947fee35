import type { Issue } from "../entities.ts";
import { notFound, unprocessable } from "../errors.ts";
import { type Acting, type GitHubState, issueKey, type Reading } from "../tables.ts";
import { repoOf, requireWritable, visibleRepos } from "./access.ts";

export function subIssuesOf(state: GitHubState, parent: Issue): readonly Issue[] {
  return state.issues.by("parent", issueKey(parent));
}

export function parentOf(state: GitHubState, { parent }: Issue): Issue | undefined {
  return parent === null ? undefined : state.issues.get(parent);
}

/** By its id, which is not its number. Rare enough to scan for, which spares every issue an index entry. */
export function issueWithId(reading: Reading, id: number): Issue {
  for (const repo of visibleRepos(reading)) {
    const issue = reading.state.issues.by("repo", repo.id).find((one) => one.id === id);
    if (issue !== undefined) return issue;
  }
  throw notFound("The provided sub-issue does not exist");
}

export function addSubIssue(acting: Acting, parent: Issue, child: Issue, replaceParent = false): void {
  const { state } = acting;
  requireWritable(acting, repoOf(state, parent), "triage");
  if (parent.isPull || child.isPull) throw unprocessable("Parent and sub-issue may only be issues");
  if (child.parent === issueKey(parent)) throw unprocessable("Issue may not contain duplicate sub-issues");
  if (parentOf(state, child) && !replaceParent) throw unprocessable("Sub issue may only have one parent");
  for (let above: Issue | undefined = parent; above; above = parentOf(state, above)) {
    if (above.id === child.id) throw unprocessable("Sub issue may not create a circular dependency");
  }
  state.issues.update(issueKey(child), { parent: issueKey(parent) });
}

export function removeSubIssue(acting: Acting, parent: Issue, child: Issue): void {
  requireWritable(acting, repoOf(acting.state, parent), "triage");
  if (child.parent !== issueKey(parent)) throw notFound("The provided sub-issue does not exist");
  acting.state.issues.update(issueKey(child), { parent: null });
}
