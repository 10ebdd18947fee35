import { z } from "zod";
import { json, type Reply } from "../../kit/reply.ts";
import { rowIn } from "../domain/access.ts";
import {
  type CheckInput,
  createCheckRun,
  createStatus,
  latestChecks,
  latestStatuses,
  requireKnown,
  updateCheckRun,
} from "../domain/checks.ts";
import { type CheckRun, type CheckSuite, CONCLUSIONS, RUN_STATUSES } from "../entities.ts";
import { ACTIONS_APP_ID, renderCheckRun, renderStatus, renderSuite } from "../render/checks.ts";
import { renderRepo } from "../render/repos.ts";
import { encodePath, repoUrl, webUrl } from "../render/site.ts";
import { within } from "../tables.ts";
import { commitNamed } from "./commits.ts";
import { bodyOf, queryOf, time } from "./input.ts";
import { type Call, operationsOn, repoAt } from "./operation.ts";
import { counted, paged } from "./paging.ts";

const on = operationsOn("check_runs");
const onStatuses = operationsOn("statuses");

const text = z.string().optional();
const status = z.object({
  state: z.enum(["error", "failure", "pending", "success"]),
  target_url: z.union([z.url({ protocol: /^https?$/ }), z.literal("")]).nullish(),
  description: z.string().max(140).nullish(),
  context: text,
});
const annotation = z.object({
  path: z.string(),
  start_line: z.int(),
  end_line: z.int(),
  annotation_level: z.enum(["notice", "warning", "failure"]),
  message: z.string(),
  title: text,
  raw_details: text,
});
const changes = z.object({
  name: text,
  details_url: text,
  external_id: text,
  status: z.enum(RUN_STATUSES).optional(),
  conclusion: z.enum(CONCLUSIONS).optional(),
  started_at: time.optional(),
  completed_at: time.optional(),
  output: z
    .object({ title: text, summary: z.string(), text, annotations: z.array(annotation).max(50).optional() })
    .optional(),
});
const creation = changes.extend({ name: z.string().min(1), head_sha: z.string() });
const listing = z.object({
  check_name: text,
  status: z.enum(RUN_STATUSES).optional(),
  filter: z.enum(["latest", "all"]).default("latest"),
  app_id: z.coerce.number().default(ACTIONS_APP_ID),
});

function inputOf({ name, status: progress, conclusion, output, ...body }: z.infer<typeof changes>): CheckInput {
  const times = { startedAt: body.started_at, completedAt: body.completed_at };
  return {
    name,
    status: progress,
    conclusion,
    output,
    detailsUrl: body.details_url,
    externalId: body.external_id,
    ...times,
  };
}

function checkAt(call: Call): CheckRun {
  const check = rowIn(call.state.checkRuns, repoAt(call), call.param("check_run_id"));
  if (call.request.method === "GET") requireKnown([check]);
  return check;
}

function suiteAt(call: Call): CheckSuite {
  return rowIn(call.state.checkSuites, repoAt(call), call.param("check_suite_id"));
}

/** The index value of the commit that the path names. */
function commitKey(call: Call): string {
  return within(repoAt(call).id, commitNamed(call, call.param("ref")).sha);
}

function matching(call: Call, checks: readonly CheckRun[]): CheckRun[] {
  const query = queryOf(call, "CheckRun", listing);
  const named = (query.filter === "all" ? checks : latestChecks(checks)).filter(
    (check) => query.app_id === ACTIONS_APP_ID && check.name === (query.check_name ?? check.name),
  );
  requireKnown(named);
  return named.filter((check) => check.status === (query.status ?? check.status));
}

function checksReply(call: Call, all: readonly CheckRun[]): Reply {
  const checks = matching(call, all);
  return paged(call, checks, renderCheckRun, counted("check_runs", checks, "desc"));
}

/** Check runs play no part in it, and with no status at all it is pending. */
function combinedReply(call: Call): Reply {
  const [repo, { sha }] = [repoAt(call), commitNamed(call, call.param("ref"))];
  const latest = latestStatuses(call.state, repo.id, sha);
  const states = new Set(latest.map(({ state }) => state));
  const state =
    states.has("error") || states.has("failure")
      ? "failure"
      : states.has("pending") || states.size === 0
        ? "pending"
        : "success";
  const commit_url = `${repoUrl(call, repo)}/commits/${sha}`;
  const about = {
    sha,
    total_count: latest.length,
    repository: renderRepo(call, repo),
    commit_url,
    url: `${commit_url}/status`,
  };
  return paged(call, latest, renderStatus, { wrap: (statuses) => ({ state, statuses, ...about }) });
}

const listStatuses = onStatuses("repos/list-commit-statuses-for-ref", (call) =>
  paged(call, call.state.statuses.by("commit", commitKey(call)), renderStatus, { direction: "desc" }),
);

export const checkRoutes = [
  onStatuses("repos/create-commit-status", (call) => {
    const body = bodyOf(call, "Status", status);
    return json(
      renderStatus(call, createStatus(call, repoAt(call), call.param("sha"), { ...body, targetUrl: body.target_url })),
      201,
    );
  }),
  listStatuses,
  // The older address, which a pull request's `statuses_url` still gives.
  { ...listStatuses, route: "GET /repos/{owner}/{repo}/statuses/{ref*}" },
  onStatuses("repos/get-combined-status-for-ref", combinedReply),
  on("checks/create", (call) => {
    const body = bodyOf(call, "CheckRun", creation);
    return json(
      renderCheckRun(call, createCheckRun(call, repoAt(call), body.head_sha, { ...inputOf(body), name: body.name })),
      201,
    );
  }),
  on("checks/update", (call) =>
    json(renderCheckRun(call, updateCheckRun(call, checkAt(call), inputOf(bodyOf(call, "CheckRun", changes))))),
  ),
  on("checks/get", (call) => json(renderCheckRun(call, checkAt(call)))),
  on("checks/list-for-ref", (call) => checksReply(call, call.state.checkRuns.by("commit", commitKey(call)))),
  on("checks/list-for-suite", (call) => checksReply(call, call.state.checkRuns.by("suite", suiteAt(call).id))),
  on("checks/list-annotations", (call) => {
    const { annotations, sha } = checkAt(call);
    const blank = { start_column: null, end_column: null, title: null, raw_details: null };
    return paged(call, annotations, (_, one) => ({
      ...blank,
      ...one,
      blob_href: `${webUrl(repoAt(call))}/blob/${sha}/${encodePath(one.path)}`,
    }));
  }),
  on("checks/get-suite", (call) => json(renderSuite(call, suiteAt(call)))),
  on("checks/list-suites-for-ref", (call) => {
    const suites = call.state.checkSuites
      .by("commit", commitKey(call))
      .filter(({ id }) => matching(call, call.state.checkRuns.by("suite", id)).length > 0);
    return paged(call, suites, renderSuite, counted("check_suites", suites));
  }),
];
