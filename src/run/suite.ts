import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import { displayPath } from "../files/read-text.ts";
import type { Project } from "../project/project.ts";
import { discoverScenarios } from "../scenario/discover.ts";
import { parseFile } from "../scenario/parse.ts";
import type { Scenario } from "../scenario/scenario.ts";

/** A Markdown file among the scenarios that cannot be one, such as a README. */
export interface Skipped {
  path: string;
  reason: string;
}

export interface Suite {
  /** Absolute. */
  targets: string[];
  scenarios: Scenario[];
  skipped: Skipped[];
}

function missingParts({ task, criteria }: Scenario): string[] {
  return [...(task === "" ? ["task"] : []), ...(criteria.length === 0 ? ["criteria"] : [])];
}

/**
 * Reads the scenarios under `given`, or else the project's. `keepUnfinished` keeps a file that has only a task or
 * only criteria, or that was named, so that its problems can be shown. Throws if there is no scenario at all.
 */
export function loadSuite(project: Project, given: readonly string[] = [], { keepUnfinished = false } = {}): Suite {
  const targets = given.length > 0 ? given.map((target) => resolve(target)) : project.scenarioTargets;
  const suite: Suite = { targets, scenarios: [], skipped: [] };
  for (const path of discoverScenarios(targets)) {
    const scenario = parseFile(path);
    const missing = missingParts(scenario);
    const isKept = keepUnfinished && (missing.length === 1 || targets.includes(path));
    if (missing.length === 0 || isKept || scenario.problems.some(({ fatal }) => fatal)) suite.scenarios.push(scenario);
    else suite.skipped.push({ path: displayPath(path), reason: `It has no ${missing.join(" and no ")}.` });
  }
  if (suite.scenarios.length > 0) return suite;

  const [first] = suite.skipped;
  const hint = first
    ? `${first.path} was skipped. ${first.reason} A scenario needs "## Task" and "## Criteria".`
    : "Write one with `checkpoint new`.";
  throw new InputError(`There is no scenario in ${targets.map(displayPath).join(", ")}.`, { hint });
}
