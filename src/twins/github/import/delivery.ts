import { storeRef } from "../domain/refs.ts";
import { createRelease } from "../domain/releases.ts";
import { findCommit, findRef, TAGS } from "../domain/revisions.ts";
import { WORKFLOW_FOLDER } from "../domain/workflow-files.ts";
import { jobsOf, settleJob, startRun } from "../domain/workflow-runs.ts";
import { workflowFor } from "../domain/workflow-triggers.ts";
import { CONCLUSIONS, type Progress, type Repo, RUN_STATUSES, type Workflow } from "../entities.ts";
import type { Fields } from "./fields.ts";
import type { Importer } from "./importer.ts";
import { idIn } from "./issues.ts";

export function importRelease(importer: Importer, key: string, record: Fields): void {
  const { acting } = importer;
  const { repo, rest } = importer.locate(key, record);
  const written = record.text("target_commitish");
  const target = importer.shas.get(written ?? "") ?? written;
  const id = idIn(importer, record, "release");
  const tag = record.required("tag_name", record.text("tag_name") ?? rest);
  // Made here, since pushing the tag would start workflow runs that the file does not have.
  const commit = record.flag("draft") ? undefined : findCommit(acting.state, repo, target);
  if (commit && !findRef(acting.state, repo, TAGS + tag)) storeRef(acting, repo, TAGS + tag, commit.sha);
  const release = createRelease(acting, repo, {
    tag,
    target,
    name: record.text("name"),
    body: record.text("body"),
    draft: record.flag("draft"),
    prerelease: record.flag("prerelease"),
  });
  if (record.entries("assets").length > 0)
    throw record.wrong("assets", "empty: a seed file cannot hold a release's files");
  const [createdAt, publishedAt = createdAt] = [record.time("created_at"), record.time("published_at")];
  acting.state.releases.update(release.id, {
    id,
    author: importer.person(record, "author"),
    createdAt,
    publishedAt: release.draft ? null : publishedAt,
  });
}

function workflowNamed({ acting }: Importer, repo: Repo, name: string, path?: string): Workflow {
  const known = acting.state.workflows
    .by("repo", repo.id)
    .find((workflow) => (path ? workflow.path === path : workflow.name === name));
  return (
    known ??
    workflowFor(acting, repo, {
      name,
      path: path ?? `${WORKFLOW_FOLDER}/${name.toLowerCase().replace(/\W+/g, "-")}.yml`,
    })
  );
}

/** Says how the runs that the agent sets off will end. */
export function importWorkflow(importer: Importer, key: string, record: Fields): void {
  const { repo, rest } = importer.locate(key, record);
  const { id } = workflowNamed(
    importer,
    repo,
    record.required("name", record.text("name") ?? rest),
    record.text("path"),
  );
  const outcome = record.choice("outcome", [...CONCLUSIONS, "queued"]);
  const state = record.choice("state", ["active", "disabled_manually"]);
  importer.acting.state.workflows.update(id, { state, outcome: outcome === "queued" ? null : outcome });
}

export function importRun(importer: Importer, key: string, record: Fields): void {
  const { acting } = importer;
  const { repo, rest } = importer.locate(key, record);
  const [name = "ci", branch = repo.defaultBranch] = [record.text("name"), record.text("head_branch")];
  const known = importer.shas.get(record.text("head_sha") ?? "");
  const sha = record.required(
    "head_sha",
    known ?? (findCommit(acting.state, repo, branch) ?? findCommit(acting.state, repo))?.sha,
  );
  const conclusion = record.choice("conclusion", CONCLUSIONS);
  const status = record.choice("status", RUN_STATUSES) ?? "completed";
  const progress: Progress = { status, conclusion: status === "completed" ? (conclusion ?? "success") : null };
  const trigger = { id: idIn(importer, record, "run", rest), event: record.text("event") ?? "push", branch, sha };
  const run = startRun(
    acting,
    workflowNamed(importer, repo, name, record.text("path")),
    [{ name, steps: [] }],
    trigger,
  );
  for (const job of jobsOf(acting.state, run)) settleJob(acting, job, progress, { log: record.text("log") ?? "" });
  const [createdAt, updatedAt = createdAt] = [record.time("created_at"), record.time("updated_at")];
  const counts = { number: record.number("run_number"), attempt: record.number("run_attempt") };
  acting.state.runs.update(run.id, {
    ...counts,
    actor: importer.person(record, "actor"),
    flaky: record.flag("flaky"),
    createdAt,
    updatedAt,
  });
}
