import { commitFiles } from "../domain/contents.ts";
import { createPull } from "../domain/pulls.ts";
import { createRef } from "../domain/refs.ts";
import { addReviewComment, type ReviewCommentInput } from "../domain/review-comments.ts";
import { type ReviewEvent, startReview, submitReview } from "../domain/reviews.ts";
import { branchNamed, HEADS } from "../domain/revisions.ts";
import { endingWith, jobsOf, settleJob } from "../domain/workflow-runs.ts";
import { triggerWorkflows } from "../domain/workflow-triggers.ts";
import type { Pull, Repo } from "../entities.ts";
import type { Acting } from "../tables.ts";

type Files = Record<string, string>;

/** A seed is no call, so it starts the workflows of its history itself. */
export function runPushWorkflows(acting: Acting, repo: Repo, branch = repo.defaultBranch): void {
  const { name, sha } = branchNamed(acting.state, repo, branch);
  triggerWorkflows(acting, { repoId: repo.id, name: "push", ref: { name, after: sha } });
}

export function commit(acting: Acting, repo: Repo, message: string, files: Files, branch?: string): void {
  commitFiles(acting, repo, Object.entries(files), { message, branch });
  runPushWorkflows(acting, repo, branch);
}

/** A branch off the default one, with one commit, and a pull request for it. */
export function propose(
  acting: Acting,
  repo: Repo,
  head: string,
  text: { title: string; body: string; draft?: boolean },
  files: Files,
): Pull {
  createRef(acting, repo, HEADS + head, branchNamed(acting.state, repo, repo.defaultBranch).sha);
  commit(acting, repo, text.title, files, head);
  const pull = createPull(acting, repo, { ...text, head, base: repo.defaultBranch });
  triggerWorkflows(acting, { repoId: repo.id, name: "pull_request", type: "opened", pull });
  return pull;
}

export function review(
  acting: Acting,
  pull: Pull,
  event: ReviewEvent,
  body: string,
  comments: ReviewCommentInput[] = [],
): void {
  const pending = startReview(acting, pull, { body });
  for (const comment of comments) addReviewComment(acting, pending, comment);
  submitReview(acting, pending, event);
}

/** Makes a job of the newest run fail with this output. */
export function failJob(acting: Acting, name: string, log: string, flaky = false): void {
  for (const run of acting.state.runs.all().slice(-1)) {
    acting.state.runs.update(run.id, { flaky });
    for (const job of jobsOf(acting.state, run))
      if (job.name === name) settleJob(acting, job, endingWith("failure"), { log });
  }
}
