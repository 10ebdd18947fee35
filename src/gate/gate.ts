import { setMaxListeners } from "node:events";
import { CheckpointError, describeError } from "../errors.ts";
import { openRunStore, type Report, type RunStore } from "../evidence/run-store.ts";
import type { Json } from "../record/json.ts";
import type { RunRecord } from "../record/run-record.ts";
import { attempt, newId } from "../run/attempt.ts";
import type { Plan } from "../run/plan.ts";
import { runPool } from "../run/pool.ts";
import { type GateSettings, type PreparedGate, prepareGate } from "./prepare.ts";
import { brokenGate, decidedGate, type GateResult } from "./result.ts";
import { Tally } from "./tally.ts";

export interface ScenarioProgress {
  scenario: string;
  passes: number;
  failures: number;
  unscored: number;
  total: number;
}

export interface GateOptions extends GateSettings {
  /** Called at the start, and then with each run that has ended. */
  onProgress?(scenarios: readonly ScenarioProgress[], ended?: RunRecord): void;
}

interface Entry {
  plan: Plan;
  name: string;
  tally: Tally;
}

/** A gate that warns of something new in every run must not grow without end. */
const MOST_NOTES = 100;

/** Round by round, so that a gate which is cut short has sampled every scenario. */
function* rounds(entries: readonly Entry[], runs: number): Generator<Entry> {
  for (let round = 0; round < runs; round++) yield* entries;
}

async function runGate(
  gateId: string,
  prepared: PreparedGate,
  store: RunStore,
  options: GateOptions,
): Promise<GateResult> {
  const { setup, policy, suite, plans, concurrency } = prepared;
  const entries = plans.map((plan) => ({ plan, name: plan.path ?? plan.scenario.title, tally: new Tally() }));
  const notes = new Set(prepared.notes);
  const started_at = new Date().toISOString();

  const resultSoFar = (): GateResult => {
    const scenarios = entries.map(({ plan, name, tally }) =>
      tally.result({ scenario: name, title: plan.scenario.title }, policy),
    );
    return decidedGate(gateId, policy, { scenarios, skipped: suite.skipped, notes: [...notes] });
  };
  const save = (status: Report["status"], result: GateResult): GateResult => {
    const summary = { verdict: status === "finished" ? result.verdict : null, scenarios: entries.length };
    store.saveReport({ id: gateId, kind: "gate", status, started_at, summary, body: result as unknown as Json });
    return result;
  };
  const report = (ended?: RunRecord): void =>
    options.onProgress?.(
      entries.map(({ name, tally: { passes, failures, unscored } }) => ({
        scenario: name,
        passes,
        failures,
        unscored,
        total: policy.runs,
      })),
      ended,
    );

  save("running", resultSoFar());
  report();
  if (setup.signal) setMaxListeners(0, setup.signal);
  await runPool(rounds(entries, policy.runs), { concurrency, signal: setup.signal }, async ({ plan, tally }) => {
    const record = await attempt(plan, setup, { policy: prepared.scoringOf(plan), gateId });
    store.saveRun(record);
    tally.add(record);
    for (const warning of record.warnings) if (notes.size < MOST_NOTES) notes.add(warning);
    report(record);
  });

  if (!setup.signal?.aborted) return save("finished", resultSoFar());
  return save("interrupted", {
    ...resultSoFar(),
    verdict: "ERROR",
    exit_code: 4,
    errors: ["The gate was interrupted."],
  });
}

/** Runs every scenario many times and gives one verdict. Bad input and broken plumbing give ERROR, and do not throw. */
export async function gate(options: GateOptions = {}): Promise<GateResult> {
  const gateId = newId();
  let store: RunStore | undefined;
  try {
    const prepared = await prepareGate(options);
    store = await openRunStore(prepared.setup.project.stateDir);
    return await runGate(gateId, prepared, store, options);
  } catch (error) {
    if (!(error instanceof CheckpointError)) throw error;
    return brokenGate(gateId, describeError(error).split("\n"));
  } finally {
    store?.close();
  }
}
