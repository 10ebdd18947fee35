import type { Problem } from "../errors.ts";
import { displayPath } from "../files/read-text.ts";
import { loadProject, type Project } from "../project/project.ts";
import type { CriterionResult } from "../record/run-record.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { type PlanOptions, planScenario } from "./plan.ts";
import { missingGoal } from "./readiness.ts";
import { loadSuite, type Skipped } from "./suite.ts";

export interface CheckedCriterion
  extends Pick<CriterionResult, "text" | "kind" | "must_pass" | "source" | "assertion" | "role"> {
  /** How a judged criterion could be decided without a model. */
  hint?: string;
}

export interface CheckedScenario {
  path: string | null;
  scenario: string;
  problems: Problem[];
  criteria: CheckedCriterion[];
}

export interface CheckReport {
  ok: boolean;
  scenarios: CheckedScenario[];
  skipped: Skipped[];
}

/** Says how each criterion will be decided and what is wrong with the scenario. No agent is run. */
export async function checkScenario(scenario: Scenario, options: PlanOptions): Promise<CheckedScenario> {
  const plan = await planScenario(scenario, options);
  return {
    path: scenario.path === null ? null : displayPath(scenario.path),
    scenario: scenario.title,
    problems: [...plan.problems, ...missingGoal(plan)].map(({ fatal: _, ...problem }) => problem),
    criteria: plan.criteria.map(({ text, kind, mustPass, source, assertion, role, hint }) => {
      return { text, kind, must_pass: mustPass, source, assertion, role, hint };
    }),
  };
}

export async function check(
  targets: readonly string[] = [],
  options: { project?: Project } = {},
): Promise<CheckReport> {
  const { project = loadProject() } = options;
  const suite = loadSuite(project, targets, { keepUnfinished: true });
  const scenarios: CheckedScenario[] = [];
  for (const scenario of suite.scenarios) scenarios.push(await checkScenario(scenario, { project }));
  const ok = scenarios.every(({ problems }) => problems.every(({ severity }) => severity !== "error"));
  return { ok, scenarios, skipped: suite.skipped };
}
