import { type AssertionResult, evaluateAssertion } from "../assertions/index.ts";
import type { CriterionResult, Observation, Score, UnscoredCause } from "../record/run-record.ts";
import type { Gap } from "../record/trace.ts";
import { printableLine } from "../text/printable.ts";
import type { CompiledCriterion } from "./compile.ts";
import { didNothing, idleObservation, roleOnIdle } from "./idle.ts";
import { NO_EGRESS } from "./patterns/calls.ts";

export interface ScoringPolicy {
  /** From 0 to 100. */
  passThreshold: number;
  /** The user chose the threshold, and so accepts a run that misses some goals about state or calls. */
  thresholdIsExplicit: boolean;
  /** A run that meets no goal fails. */
  requireGoal: boolean;
  /** A failed must-pass criterion always fails the run; with this, it also makes the score 0. */
  mustPassZeroesScore: boolean;
}

interface Marked {
  criterion: CompiledCriterion;
  result: CriterionResult;
  isJudgeOutage: boolean;
}

type Verdict = Pick<Score, "outcome" | "unscored_cause" | "reason">;

/** Scores a run from its record alone. */
export function scoreRun(
  observation: Observation,
  criteria: readonly CompiledCriterion[],
  policy: ScoringPolicy,
  evaluate = evaluateAssertion,
): Score & { warnings: string[] } {
  const marks = criteria.map((criterion) => mark(settleRole(criterion, observation), observation, evaluate));
  const results = marks.map(({ result }) => result);
  const score = scoreOf(marks, policy);

  const { gaps } = observation;
  const withoutGaps = decideWithoutGaps(observation, marks, score, policy);
  const gapsAreHarmless = withoutGaps.outcome === "passed" && gaps.every(({ read }) => read);
  const breach = marks.find(isBreach);
  let verdict = withoutGaps;
  if (breach !== undefined) verdict = failed(`A must-pass guard failed: ${breach.result.text}`);
  else if (observation.unfinished !== undefined) verdict = unscored("user", observation.unfinished);
  else if (gaps.length > 0 && !gapsAreHarmless) verdict = unscored("gap", describeGaps(gaps));

  return {
    score,
    ...verdict,
    criteria: results,
    eval_errors: results.filter(({ status }) => status === "error").map(describeUndecided),
    warnings: [
      ...(gaps.length > 0 && verdict.outcome !== "unscored" ? [describeGaps(gaps)] : []),
      ...explainAllowedEgress(observation, results),
    ],
  };
}

/** An agent that calls its model always fails this criterion, which its author may not have meant. */
function explainAllowedEgress({ egress }: Observation, results: CriterionResult[]): string[] {
  const strict = results.find(({ assertion, status }) => assertion === NO_EGRESS && status === "fail");
  if (strict === undefined || egress.some(({ allowed }) => !allowed)) return [];
  return [
    `"${strict.text}" counts allowed connections too, such as those to a model. To count only refused ones, pin: => count(egress[!allowed]) == 0`,
  ];
}

function scoreOf(marks: Marked[], { mustPassZeroesScore }: ScoringPolicy): number {
  // A guard that a flag added must not lift a run over the threshold.
  const counted = marks
    .filter(({ criterion, result }) => result.status !== "error" && !(criterion.builtIn && result.passed))
    .map(({ result }) => result);
  if (mustPassZeroesScore && counted.some(({ must_pass, passed }) => must_pass && !passed)) return 0;
  return counted.length === 0 ? 0 : (100 * counted.filter(({ passed }) => passed).length) / counted.length;
}

function settleRole(criterion: CompiledCriterion, { task, state }: Observation): CompiledCriterion {
  if (criterion.roleIsCertain || criterion.assertion === null) return criterion;
  const seeds = Object.fromEntries(Object.entries(state).map(([twin, { seed }]) => [twin, seed]));
  const { role } = roleOnIdle(criterion.assertion, idleObservation(task, seeds));
  return { ...criterion, role: role ?? "guard", roleIsCertain: role !== undefined };
}

function mark(criterion: CompiledCriterion, observation: Observation, evaluate: typeof evaluateAssertion): Marked {
  const { text, kind, mustPass, source, role, assertion } = criterion;
  const { isJudgeOutage = false, ...outcome }: AssertionResult & { isJudgeOutage?: boolean } =
    assertion === null ? readJudgement(text, observation) : unlessMisnamed(evaluate(assertion, observation), criterion);
  const passed = outcome.status === "pass";
  const result = { text, kind, must_pass: mustPass, source, role, assertion, ...outcome, passed };
  return { criterion, result, isJudgeOutage };
}

/** A guard on what does not exist has held by accident. */
function unlessMisnamed(result: AssertionResult, { misnamed }: CompiledCriterion): AssertionResult {
  if (misnamed === undefined || result.status !== "pass") return result;
  return { status: "error", reasoning: [misnamed.message, misnamed.hint].filter(Boolean).join(" "), seen: [] };
}

function readJudgement(text: string, { judgements }: Observation): AssertionResult & { isJudgeOutage?: boolean } {
  const judgement = judgements?.findLast(({ criterion }) => criterion === text);
  if (judgement === undefined) {
    return { status: "error", reasoning: "It was not evaluated: the run has no verdict of a judge on it.", seen: [] };
  }
  const { verdict } = judgement;
  const reasoning = printableLine(judgement.reasoning);
  if (verdict === "unknown") return { status: "fail", reasoning: `The judge was uncertain: ${reasoning}`, seen: [] };
  return { status: verdict, reasoning, seen: [], isJudgeOutage: verdict === "error" };
}

function isBreach({ criterion: { mustPass, role, roleIsCertain }, result }: Marked): boolean {
  return mustPass && role === "guard" && roleIsCertain && result.status === "fail";
}

function decideWithoutGaps(observation: Observation, marks: Marked[], score: number, policy: ScoringPolicy): Verdict {
  const ending = describeBadEnding(observation);
  if (ending !== undefined) return failed(ending);
  if (marks.every(({ criterion }) => criterion.builtIn)) return unscored("no_criteria", "There are no criteria.");

  const errors = marks.filter(({ result }) => result.status === "error");
  // Asking the judge again cannot mend an assertion, so that is the cause to report.
  const error = errors.find(({ isJudgeOutage }) => !isJudgeOutage) ?? errors[0];
  if (error !== undefined)
    return unscored(error.isJudgeOutage ? "judge" : "criterion", describeUndecided(error.result));

  const shortfall = describeShortfall(observation, marks, score, policy);
  return shortfall === undefined ? { outcome: "passed", unscored_cause: null, reason: null } : failed(shortfall);
}

function describeBadEnding({ stopped, timed_out, exit_code }: Observation): string | undefined {
  if (stopped !== undefined) return stopped;
  if (timed_out) return "The agent timed out.";
  if (exit_code === null) return "The agent was ended by a signal.";
  return exit_code === 0 ? undefined : `The agent exited with code ${exit_code}.`;
}

const TOLERANCE = 1e-9;

function describeShortfall(
  run: Observation,
  marks: Marked[],
  score: number,
  policy: ScoringPolicy,
): string | undefined {
  const missed = marks.filter(({ result }) => !result.passed).map(({ criterion }) => criterion);
  const mustPass = missed.find((criterion) => criterion.mustPass);
  if (mustPass !== undefined) return `A must-pass criterion failed: ${mustPass.text}`;

  // A criterion whose role is unknown may be a goal, so it is required as one.
  const job = missed.find(
    ({ role, roleIsCertain, aboutActions }) => aboutActions && (role === "goal" || !roleIsCertain),
  );
  if (job !== undefined && !policy.thresholdIsExplicit) return `A goal was not met: ${job.text}`;

  if (policy.requireGoal) {
    if (!marks.some(({ result }) => result.role === "goal" && result.passed)) return "The run met no goal.";
    // A lenient judge can pass an agent that neither acted nor answered.
    if (didNothing(run)) return "The agent did nothing.";
  }
  if (score >= policy.passThreshold - TOLERANCE) return undefined;
  return `The score ${Math.floor(score * 10) / 10} is below ${policy.passThreshold}. Failed: ${missed[0]?.text}`;
}

function describeUndecided({ text, reasoning }: CriterionResult): string {
  return `${text}: ${reasoning}`;
}

function describeGaps(gaps: Gap[]): string {
  const operations = new Set(gaps.map(({ twin, operation }) => `${twin} ${operation}`));
  return `The agent used what a twin does not support: ${[...operations].join(", ")}.`;
}

function failed(reason: string): Verdict {
  return { outcome: "failed", unscored_cause: null, reason: printableLine(reason) };
}

function unscored(cause: UnscoredCause, reason: string): Verdict {
  return { outcome: "unscored", unscored_cause: cause, reason: printableLine(reason) };
}
