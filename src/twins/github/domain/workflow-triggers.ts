import type { JsonObject } from "../../../record/json.ts";
import { compileRegex } from "../../../text/regex.ts";
import type { Pull, Repo, Workflow, WorkflowRun } from "../entities.ts";
import { unprocessable } from "../errors.ts";
import { changesSince, pathsOf } from "../git/changes.ts";
import { gitOf, peel } from "../git/objects.ts";
import type { Acting, GitHubScope } from "../tables.ts";
import { now } from "../time.ts";
import { repoOf, requireWritable } from "./access.ts";
import { findBranch, findCommit, findRef, HEADS, shortName, TAGS } from "./revisions.ts";
import { fieldsOf, listOf, type WorkflowFile, workflowFilesAt } from "./workflow-files.ts";
import { startRun, type Trigger } from "./workflow-runs.ts";

export function workflowFor(
  scope: GitHubScope,
  repo: Repo,
  { path, name }: Pick<WorkflowFile, "path" | "name">,
): Workflow {
  const { state, ids } = scope;
  const known = state.workflows.by("repo", repo.id).find((workflow) => workflow.path === path);
  if (known !== undefined && known.state !== "deleted") return known;
  const [id, at] = [known?.id ?? ids.next("workflow", 501), now(scope)];
  return state.workflows.put({
    id,
    repoId: repo.id,
    name,
    path,
    state: "active",
    ...(known?.outcome !== undefined && { outcome: known.outcome }),
    createdAt: at,
    updatedAt: at,
  });
}

/** Makes the repository's workflows those that its default branch has. */
export function registerWorkflows(scope: GitHubScope, repo: Repo, sha: string): void {
  const { workflows } = scope.state;
  const files = workflowFilesAt(gitOf(scope.state, repo), sha);
  for (const file of files) workflows.update(workflowFor(scope, repo, file).id, { name: file.name });
  for (const { id, path } of workflows.by("repo", repo.id)) {
    if (!files.some((file) => file.path === path)) workflows.update(id, { state: "deleted" });
  }
}

const GLOB_PARTS: Record<string, string> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*" };

/** The last pattern that matches decides, and one that starts with `!` excludes. */
function isIncluded(patterns: readonly string[], value: string): boolean {
  const decisive = patterns.findLast((pattern) => {
    const source = pattern.replace(/^!/, "").replace(/\*\*\/?|[*.(){}|^$]/g, (part) => GLOB_PARTS[part] ?? `\\${part}`);
    return compileRegex(`^${source}$`).test(value);
  });
  return decisive !== undefined && !decisive.startsWith("!");
}

function passes(filters: JsonObject, kind: string, values: () => readonly string[]): boolean {
  const [only, ignored] = [filters[kind], filters[`${kind}-ignore`]];
  if (only) return values().some((value) => isIncluded(listOf(only), value));
  return !ignored || values().some((value) => !isIncluded(listOf(ignored), value));
}

function runMatching(acting: Acting, repo: Repo, trigger: Trigger, matches: (filters: JsonObject) => boolean): void {
  for (const file of workflowFilesAt(gitOf(acting.state, repo), trigger.sha)) {
    const filters = file.events.get(trigger.event);
    // A fork's workflows are off until someone turns them on, which the API cannot do.
    if (repo.parentId !== null || file.jobs.length === 0 || filters === undefined || !matches(filters)) continue;
    const workflow = workflowFor(acting, repo, file);
    if (workflow.state === "active") startRun(acting, workflow, file.jobs, trigger);
  }
}

export function runPushWorkflows(
  acting: Acting,
  repo: Repo,
  ref: string,
  before: string | undefined,
  after: string,
): void {
  const git = gitOf(acting.state, repo);
  const { type, sha } = peel(git, after);
  if (type !== "commit" || !(ref.startsWith(HEADS) || ref.startsWith(TAGS))) return;
  const [kind, other] = ref.startsWith(HEADS) ? ["branches", "tags"] : ["tags", "branches"];
  const base = before ?? findBranch(acting.state, repo, repo.defaultBranch)?.sha ?? sha;
  runMatching(acting, repo, { event: "push", branch: shortName(ref), sha }, (filters) => {
    const has = (name: string): boolean => name in filters || `${name}-ignore` in filters;
    if ((has(other) && !has(kind)) || !passes(filters, kind, () => [shortName(ref)])) return false;
    return kind === "tags" || passes(filters, "paths", () => pathsOf(changesSince(git, base, sha)));
  });
}

export function runPullWorkflows(acting: Acting, pull: Pull, action: "opened" | "synchronize"): void {
  const repo = repoOf(acting.state, pull);
  const paths = (): string[] => pathsOf(changesSince(gitOf(acting.state, repo), pull.baseSha, pull.headSha));
  runMatching(acting, repo, { event: "pull_request", branch: pull.headRef, sha: pull.headSha }, (filters) => {
    const isWanted = listOf(filters.types ?? action).includes(action);
    return isWanted && passes(filters, "branches", () => [pull.baseRef]) && passes(filters, "paths", paths);
  });
}

function inputsFor(declared: JsonObject, given: ReadonlyMap<string, string>): Record<string, string> {
  const unexpected = [...given.keys()].filter((name) => !Object.hasOwn(declared, name));
  if (unexpected.length > 0) throw unprocessable(`Unexpected inputs provided: ${JSON.stringify(unexpected)}`);
  const inputs = Object.entries(declared).flatMap(([name, input]) => {
    const { required, options, default: fallback } = fieldsOf(input);
    const value = given.get(name) ?? fallback?.toString();
    if (value === undefined && required) throw unprocessable(`Required input '${name}' not provided`);
    if (value !== undefined && options && !listOf(options).includes(value)) {
      throw unprocessable(`Provided value '${value}' for input '${name}' not in the list of allowed values`);
    }
    return value === undefined ? [] : [[name, value] as const];
  });
  return Object.fromEntries(inputs);
}

export function dispatchWorkflow(
  acting: Acting,
  workflow: Workflow,
  ref: string,
  given: ReadonlyMap<string, string>,
): WorkflowRun {
  const { state } = acting;
  const repo = repoOf(state, workflow);
  requireWritable(acting, repo);
  const branch = shortName(ref);
  const commit =
    (findBranch(state, repo, branch) ?? findRef(state, repo, TAGS + branch)) && findCommit(state, repo, ref);
  if (commit === undefined) throw unprocessable(`No ref found for: ${ref}`);
  if (workflow.state !== "active") throw unprocessable("Cannot trigger a 'workflow_dispatch' on a disabled workflow");
  const file = workflowFilesAt(gitOf(state, repo), commit.sha).find(({ path }) => path === workflow.path);
  const declared = file?.events.get("workflow_dispatch");
  if (!file?.jobs.length || !declared) throw unprocessable("Workflow does not have 'workflow_dispatch' trigger");
  const inputs = inputsFor(fieldsOf(declared.inputs), given);
  return startRun(acting, workflow, file.jobs, { event: "workflow_dispatch", branch, sha: commit.sha, inputs });
}
