import { availableParallelism } from "node:os";
import { checkAgentCommand, needsSerialRuns } from "../agent/agent.ts";
import { formatProblem } from "../errors.ts";
import { gatePolicyOf } from "../project/project.ts";
import { type Plan, planScenario } from "../run/plan.ts";
import { missingGoal, NotRunnableError, obstacles } from "../run/readiness.ts";
import { type RunOptions, resolveSetup, type Setup } from "../run/setup.ts";
import { loadSuite, type Suite } from "../run/suite.ts";
import type { ScoringPolicy } from "../scoring/score.ts";
import type { GatePolicy } from "../stats/policy.ts";

export interface GateSettings extends RunOptions, Partial<GatePolicy> {
  /** A scenario file, or a folder of them; by default the project's. */
  target?: string;
  /** Runs at once; by default 4, or fewer on a smaller machine. */
  concurrency?: number;
}

/** A gate that is ready to start its first agent. */
export interface PreparedGate {
  setup: Setup;
  policy: GatePolicy;
  suite: Suite;
  plans: Plan[];
  concurrency: number;
  notes: string[];
  scoringOf(plan: Plan): ScoringPolicy;
}

/** Reads and checks everything. Throws if any scenario cannot be run: a gate on the rest would be a weaker one. */
export async function prepareGate(settings: GateSettings): Promise<PreparedGate> {
  const setup = resolveSetup(settings);
  const { project, agent } = setup;
  const policy = gatePolicyOf(project, settings);
  const suite = loadSuite(project, settings.target === undefined ? [] : [settings.target]);
  const plans: Plan[] = [];
  for (const scenario of suite.scenarios) plans.push(await planScenario(scenario, setup));
  const blocking = plans.flatMap((plan) => [...obstacles(plan), ...missingGoal(plan)]);
  if (blocking.length > 0) throw new NotRunnableError(blocking);
  for (const { workspace } of plans) checkAgentCommand(agent, workspace?.folder);

  const notes = plans.flatMap(({ problems }) => problems).map(formatProblem);
  const wanted = settings.concurrency ?? project.config.gate.concurrency ?? Math.min(4, availableParallelism());
  const isSerial = needsSerialRuns(agent);
  if (isSerial && wanted > 1) notes.push("Runs go one at a time, because they would share the agent's address.");
  const thresholdIsExplicit = (settings.passThreshold ?? project.config.gate.passThreshold) !== undefined;
  return {
    setup,
    policy,
    suite,
    plans,
    concurrency: isSerial ? 1 : wanted,
    notes,
    scoringOf: ({ scenario }) => ({
      passThreshold: policy.passThreshold,
      thresholdIsExplicit,
      requireGoal: !scenario.settings.allowIdle,
      mustPassZeroesScore: true,
    }),
  };
}
