import { z } from "zod";
import { json, noContent, type Reply } from "../../kit/reply.ts";
import { rowIn } from "../domain/access.ts";
import { requireKnown, resultOf } from "../domain/checks.ts";
import { cancelRun, deleteRun, jobsOf, rerun, setWorkflowEnabled } from "../domain/workflow-runs.ts";
import { dispatchWorkflow } from "../domain/workflow-triggers.ts";
import type { CheckRun, Workflow, WorkflowRun } from "../entities.ts";
import { notFound } from "../errors.ts";
import { renderJob, renderRun, renderWorkflow } from "../render/checks.ts";
import { timeRange } from "../search/ranges.ts";
import { bodyOf, queryOf } from "./input.ts";
import { type Call, operationsOn, repoAt, silently } from "./operation.ts";
import { counted, paged, sortedBy } from "./paging.ts";

const on = operationsOn("workflow_runs");
const onWorkflows = operationsOn("workflows");

const text = z.string().optional();
const listing = z.object({
  actor: text,
  branch: text,
  event: text,
  status: text,
  created: text,
  head_sha: text,
  check_suite_id: z.coerce.number().optional(),
});
const dispatch = z.object({
  ref: z.string(),
  inputs: z.record(z.string(), z.union([z.string(), z.boolean(), z.number()]).transform(String)).nullish(),
  return_run_details: z.boolean().optional(),
});

/** By its id, or the name of its file. */
function workflowAt(call: Call): Workflow {
  const wanted = call.param("workflow_id");
  const workflow = call.state.workflows
    .by("repo", repoAt(call).id)
    .find(({ id, path }) => [`${id}`, path, path.split("/").at(-1)].includes(wanted));
  if (workflow === undefined) throw notFound();
  return workflow;
}

function runAt(call: Call): WorkflowRun {
  return rowIn(call.state.runs, repoAt(call), call.param("run_id"));
}

/** For a call that reads how the run went. */
export function knownRunAt(call: Call): WorkflowRun {
  const run = runAt(call);
  requireKnown(jobsOf(call.state, run));
  return run;
}

export function jobAt(call: Call): CheckRun {
  const check = rowIn(call.state.checkRuns, repoAt(call), call.param("job_id"));
  if (check.job === null) throw notFound();
  requireKnown([check]);
  return check;
}

function runsReply(call: Call, workflow?: Workflow): Reply {
  const query = queryOf(call, "WorkflowRun", listing);
  const isInTime = timeRange(query.created ?? "*..*");
  const chosen = call.state.runs.by("repo", repoAt(call).id).filter((run) => {
    const wanted = [
      [workflow?.id, run.workflowId],
      [query.actor, run.actor],
      [query.branch, run.branch],
      [query.event, run.event],
      [query.head_sha, run.sha],
      [query.check_suite_id, run.suiteId],
    ];
    return isInTime(run.createdAt) && wanted.every(([value, actual]) => value === undefined || value === actual);
  });
  requireKnown(chosen.flatMap((run) => jobsOf(call.state, run)));
  const runs = chosen.filter(({ status, conclusion }) =>
    [undefined, status, conclusion].some((one) => one === query.status),
  );
  const render = (_: unknown, run: WorkflowRun): unknown => ({
    ...renderRun(call, run),
    ...(call.request.query.get("exclude_pull_requests") === "true" && { pull_requests: [] }),
  });
  return paged(
    call,
    sortedBy(runs, ({ createdAt }) => createdAt),
    render,
    counted("workflow_runs", runs, "desc"),
  );
}

function jobsReply(call: Call, jobs: readonly CheckRun[]): Reply {
  requireKnown(jobs);
  return paged(call, jobs, renderJob, counted("jobs", jobs));
}

function repeat(call: Call, run: WorkflowRun, isChosen?: (job: CheckRun) => boolean): Reply {
  rerun(call, run, isChosen);
  return json({}, 201);
}

export const actionRoutes = [
  onWorkflows("actions/list-repo-workflows", (call) => {
    const workflows = call.state.workflows.by("repo", repoAt(call).id).filter(({ state }) => state !== "deleted");
    return paged(call, workflows, renderWorkflow, counted("workflows", workflows));
  }),
  onWorkflows("actions/get-workflow", (call) => json(renderWorkflow(call, workflowAt(call)))),
  onWorkflows(
    "actions/enable-workflow",
    silently((call) => setWorkflowEnabled(call, workflowAt(call), true)),
  ),
  onWorkflows(
    "actions/disable-workflow",
    silently((call) => setWorkflowEnabled(call, workflowAt(call), false)),
  ),
  on("actions/create-workflow-dispatch", (call) => {
    const { ref, inputs, return_run_details } = bodyOf(call, "Workflow", dispatch);
    const { id, url, html_url } = renderRun(
      call,
      dispatchWorkflow(call, workflowAt(call), ref, new Map(Object.entries(inputs ?? {}))),
    );
    return return_run_details ? json({ workflow_run_id: id, run_url: url, html_url }) : noContent();
  }),
  on("actions/list-workflow-runs-for-repo", (call) => runsReply(call)),
  on("actions/list-workflow-runs", (call) => runsReply(call, workflowAt(call))),
  on("actions/get-workflow-run", (call) => json(renderRun(call, knownRunAt(call)))),
  on(
    "actions/delete-workflow-run",
    silently((call) => deleteRun(call, runAt(call))),
  ),
  on(
    "actions/cancel-workflow-run",
    (call) => {
      cancelRun(call, runAt(call));
      return json({}, 202);
    },
    "update",
  ),
  on("actions/re-run-workflow", (call) => repeat(call, runAt(call)), "update"),
  on(
    "actions/re-run-workflow-failed-jobs",
    (call) => repeat(call, runAt(call), (job) => resultOf(job) === "failing"),
    "update",
  ),
  on(
    "actions/re-run-job-for-workflow-run",
    (call) => {
      const { id, job } = jobAt(call);
      return repeat(call, call.state.runs.require(job?.runId ?? ""), (one) => one.id === id);
    },
    "update",
  ),
  on("actions/list-jobs-for-workflow-run", (call) => {
    const run = runAt(call);
    return jobsReply(
      call,
      call.request.query.get("filter") === "all"
        ? call.state.checkRuns.by("suite", run.suiteId)
        : jobsOf(call.state, run),
    );
  }),
  on("actions/list-jobs-for-workflow-run-attempt", (call) => {
    const jobs = call.state.checkRuns
      .by("suite", runAt(call).suiteId)
      .filter(({ job }) => `${job?.attempt}` === call.param("attempt_number"));
    if (jobs.length === 0) throw notFound();
    return jobsReply(call, jobs);
  }),
  on("actions/get-job-for-workflow-run", (call) => json(renderJob(call, jobAt(call)))),
];
