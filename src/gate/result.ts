import type { Skipped } from "../run/suite.ts";
import type { GatePolicy } from "../stats/policy.ts";
import { exitCodeOf, type Verdict, verdictOf } from "../stats/verdict.ts";
import type { ScenarioResult } from "./tally.ts";

export interface PolicyJson {
  runs: number;
  pass_threshold: number;
  confidence: number;
  ship_min: number;
  block_max: number;
  regression_drop: number;
  allow_conditional: boolean;
  strict: boolean;
}

/** A gate as `--json` prints it and the store keeps it. */
export interface GateResult {
  verdict: Verdict;
  exit_code: number;
  gate_id: string;
  /** Null if the gate failed before its policy was known. */
  policy: PolicyJson | null;
  scenarios: ScenarioResult[];
  skipped: Skipped[];
  errors: string[];
  notes: string[];
  baseline_updated: boolean;
  certificate: string | null;
}

export function policyJson(policy: GatePolicy): PolicyJson {
  return {
    runs: policy.runs,
    pass_threshold: policy.passThreshold,
    confidence: policy.confidence,
    ship_min: policy.shipMin,
    block_max: policy.blockMax,
    regression_drop: policy.regressionDrop,
    allow_conditional: policy.allowConditional,
    strict: policy.strict,
  };
}

/** A gate that broke. Broken plumbing is never a verdict on the agent. */
export function brokenGate(gateId: string, errors: string[], known: Partial<GateResult> = {}): GateResult {
  const nothing = { policy: null, scenarios: [], skipped: [], notes: [], baseline_updated: false, certificate: null };
  return { verdict: "ERROR", exit_code: 4, gate_id: gateId, ...nothing, ...known, errors };
}

export function decidedGate(
  gateId: string,
  policy: GatePolicy,
  { scenarios, skipped, notes }: Pick<GateResult, "scenarios" | "skipped" | "notes">,
): GateResult {
  const verdict = verdictOf(scenarios.map(({ classification }) => classification));
  const errors = scenarios.flatMap(({ scenario, failures }) =>
    failures.filter(({ kind }) => kind === "unscored").map(({ cause }) => `${scenario}: ${cause}`),
  );
  const parts = { policy: policyJson(policy), scenarios, skipped, notes };
  return { ...brokenGate(gateId, errors, parts), verdict, exit_code: exitCodeOf(verdict, policy) };
}
