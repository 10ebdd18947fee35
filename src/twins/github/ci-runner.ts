import { describeError } from "../../errors.ts";
import type { Ci, CiCommand, CiResult, CommitFile } from "../kit/ci.ts";
import type { RunContext } from "../kit/definition.ts";
import { gitBehind } from "./domain/revisions.ts";
import { awaitingJobs, endingWith, settleJob } from "./domain/workflow-runs.ts";
import type { CheckRun, Conclusion, Progress, Workflow } from "./entities.ts";
import { blobAt } from "./git/objects.ts";
import { blobsOf, MODES } from "./git/trees.ts";
import type { GitHubScope } from "./tables.ts";

/** One command on one commit. It has no `result` until it has ended. */
interface Execution {
  result?: CiResult;
}

const IN_PROGRESS: Progress = { status: "in_progress", conclusion: null };
const KINDS: Record<string, CommitFile["kind"]> = { [MODES.executable]: "executable", [MODES.link]: "link" };

function notStated({ name }: Workflow): string {
  return `Nothing says how a run of the workflow ${JSON.stringify(name)} ends. Add "workflows: {run: COMMAND}" to the scenario to test each pushed commit, or "workflows: success" to state it. With no scenario, give the workflow an "outcome" in a seed file.`;
}

/** Gives the jobs of new workflow runs the results that the scenario or the seed has for them. */
export class CiRunner {
  readonly #scope: GitHubScope;
  readonly #context: RunContext;
  readonly #executions = new Map<string, Execution>();
  readonly #stop = new AbortController();
  /** Commands run one at a time, so that a burst of pushes does not make each other time out. */
  #queue: Promise<void> = Promise.resolve();
  #agentEndedAt = Number.POSITIVE_INFINITY;
  #lastStartedBy: number | undefined;

  constructor(scope: GitHubScope, context: RunContext) {
    this.#scope = scope;
    this.#context = context;
  }

  /** Settles each job whose result is in, and starts the commands for the others. `seq` is the call in progress. */
  advance(seq?: number): void {
    for (const job of awaitingJobs(this.#scope.state)) {
      const { runs, workflows } = this.#scope.state;
      const workflow = workflows.require(runs.require(job.job?.runId ?? "").workflowId);
      const { ci } = this.#context;
      const stated = ci?.resultOf(workflow);
      if (ci !== undefined && typeof stated === "object") {
        this.#follow(job, this.#execute(ci, stated, job, seq).result);
        continue;
      }
      const given = stated ?? (workflow.outcome === null ? "queued" : workflow.outcome) ?? job.job?.awaits?.otherwise;
      if (given === undefined) this.#leaveUnknown(job, notStated(workflow));
      else settleJob(this.#scope, job, endingWith(given === "queued" ? null : (given as Conclusion)));
    }
  }

  /** The agent was shown a job as pending only because its result is not known. */
  noteShown(why: string | undefined): void {
    if (why !== undefined) this.#addGap(why, true);
  }

  /** Waits for the commands, as GitHub would go on after the agent. Gives the last call that started one. */
  async finish(): Promise<number | undefined> {
    this.#agentEndedAt = performance.now();
    if (awaitingJobs(this.#scope.state).length === 0) return undefined;
    await this.#queue;
    this.advance();
    const why = "The agent pushed more commits than the workflow's command could test in time. Raise its timeout.";
    for (const job of awaitingJobs(this.#scope.state)) this.#leaveUnknown(job, why);
    return this.#lastStartedBy;
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#queue;
  }

  #addGap(detail: string, read: boolean): void {
    this.#context.addGap({ operation: "workflow runs", read, detail, unstated: true });
  }

  #leaveUnknown(job: CheckRun, unknown: string): void {
    settleJob(this.#scope, job, endingWith(null), { unknown });
  }

  #follow(job: CheckRun, result: CiResult | undefined): void {
    if (result === undefined) {
      if (job.status === "queued") settleJob(this.#scope, job, IN_PROGRESS, { awaits: {} });
    } else if ("problem" in result) {
      this.#leaveUnknown(job, result.problem);
      this.#addGap(result.problem, false);
    } else {
      settleJob(this.#scope, job, endingWith(result.conclusion), { log: result.log });
    }
  }

  #execute(ci: Ci, command: CiCommand, job: CheckRun, seq: number | undefined): Execution {
    const key = JSON.stringify([job.sha, command]);
    const known = this.#executions.get(key);
    if (known !== undefined) return known;

    const { signal } = this.#stop;
    const execution: Execution = {};
    this.#executions.set(key, execution);
    this.#queue = this.#queue.then(async () => {
      if (signal.aborted || performance.now() > this.#agentEndedAt + command.timeoutSeconds * 1000) return;
      execution.result = await ci.run(command, this.#filesOf(job), signal).catch((error) => ({
        problem: `The workflow's command could not be run: ${describeError(error)}`,
      }));
    });
    this.#lastStartedBy = seq ?? this.#lastStartedBy;
    return execution;
  }

  *#filesOf(job: CheckRun): Generator<CommitFile> {
    const git = gitBehind(this.#scope.state, job);
    for (const { path, mode, sha } of blobsOf(git, job.sha)) {
      yield { path, kind: KINDS[mode] ?? "file", bytes: blobAt(git, sha) };
    }
  }
}
