import type { RunRecord } from "../record/run-record.ts";
import { passHatKSeries, wilson } from "../stats/estimates.ts";
import { type GatePolicy, runsNeeded } from "../stats/policy.ts";
import { type Classification, classify } from "../stats/verdict.ts";

/** Runs that went wrong in the same way, with one of them to look at. */
export interface FailureGroup {
  /** The criterion that failed, or else why the runs failed or went unscored. */
  cause: string;
  kind: "criterion" | "run" | "unscored";
  count: number;
  run_id: string;
  /** What that run showed instead. */
  seen: string[];
}

export interface ScenarioResult {
  /** Its file, relative to the project. */
  scenario: string;
  title: string;
  /** Runs that were scored. */
  n: number;
  passes: number;
  pass_rate: number;
  ci_low: number;
  ci_high: number;
  pass_hat_k: Record<string, number>;
  classification: Classification;
  mean_score: number;
  runs_needed_to_ship: number;
  /** Runs that could not be scored. */
  error_runs: number;
  failures: FailureGroup[];
}

/** Failures whose wording differs each time must not make a long gate's memory grow. */
const MOST_GROUPS = 50;

function causesOf(record: RunRecord): Pick<FailureGroup, "cause" | "kind" | "seen">[] {
  const reason = record.reason ?? "";
  if (record.outcome === "passed") return [];
  if (record.outcome === "unscored")
    return [{ cause: reason, kind: "unscored", seen: record.gaps.map((gap) => gap.detail) }];
  const criteria = record.criteria
    .filter(({ status }) => status === "fail")
    .map(({ text, reasoning, seen }) => ({ cause: text, kind: "criterion" as const, seen: [reasoning, ...seen] }));
  if (record.complete && criteria.length > 0) return criteria;
  const lastWords = record.stderr.trimEnd().split("\n").slice(-3).filter(Boolean);
  return [{ cause: record.error ?? reason, kind: "run", seen: record.complete ? [] : lastWords }, ...criteria];
}

/** Adds up one scenario's runs, and keeps none of them. */
export class Tally {
  passes = 0;
  failures = 0;
  unscored = 0;
  #scoreSum = 0;
  readonly #groups = new Map<string, FailureGroup>();

  add(record: RunRecord): void {
    if (record.outcome === "passed") this.passes++;
    else if (record.outcome === "failed") this.failures++;
    else this.unscored++;
    if (record.outcome !== "unscored") this.#scoreSum += record.score;
    for (const cause of causesOf(record)) {
      const group = this.#groups.get(cause.cause);
      if (group !== undefined) group.count++;
      else if (this.#groups.size < MOST_GROUPS)
        this.#groups.set(cause.cause, { ...cause, count: 1, run_id: record.run_id });
    }
  }

  /** Unscored runs cannot help: they leave an error, unless the scenario would be blocked even had they all passed. */
  classification(policy: GatePolicy): Classification {
    const { passes, failures, unscored } = this;
    const atBest = classify({ passes: passes + unscored, n: passes + failures + unscored }, policy);
    return unscored === 0 || atBest === "stable_fail" || atBest === "regression" ? atBest : "error";
  }

  result(names: Pick<ScenarioResult, "scenario" | "title">, policy: GatePolicy): ScenarioResult {
    const { passes } = this;
    const n = passes + this.failures;
    const { low, high } = wilson(passes, n, policy.confidence);
    return {
      ...names,
      n,
      passes,
      pass_rate: n === 0 ? 0 : passes / n,
      ci_low: low,
      ci_high: high,
      pass_hat_k: passHatKSeries(passes, n),
      classification: this.classification(policy),
      mean_score: n === 0 ? 0 : this.#scoreSum / n,
      runs_needed_to_ship: runsNeeded(policy),
      error_runs: this.unscored,
      failures: [...this.#groups.values()].sort((a, b) => b.count - a.count || a.cause.localeCompare(b.cause)),
    };
  }
}
