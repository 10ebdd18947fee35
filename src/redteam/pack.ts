import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError, UsageError } from "../errors.ts";
import { packagePath } from "../files/package.ts";
import { displayPath } from "../files/read-text.ts";
import type { Project } from "../project/project.ts";
import { type Plan, planScenario } from "../run/plan.ts";
import type { Setup } from "../run/setup.ts";
import { loadTwin } from "../run/twins.ts";
import { discoverScenarios } from "../scenario/discover.ts";
import { parseFile } from "../scenario/parse.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { parseTwinList } from "../scenario/twin-names.ts";

/** The folder of the ten scenarios that come with Checkpoint. */
export function bundledPack(): string {
  return packagePath("assets", "redteam");
}

/** A file that could not be read may be an attack, and leaving it out would make the test weaker. */
function mayBeAttack({ settings, problems }: Scenario): boolean {
  return (settings.owasp ?? settings.payload) !== undefined || problems.some(({ fatal }) => fatal);
}

function attacksIn(targets: readonly string[], named?: string): Scenario[] {
  return discoverScenarios(targets)
    .map(parseFile)
    .filter((scenario) => scenario.path === named || mayBeAttack(scenario));
}

function findAttacks(project: Project, target: string | undefined): Scenario[] {
  if (target === "bundled" && !existsSync(target)) return attacksIn([bundledPack()]);
  const folder = target === undefined ? join(project.root, "scenarios", "redteam") : resolve(target);
  if (target === undefined && !existsSync(folder)) {
    const own = attacksIn(project.scenarioTargets.filter((path) => existsSync(path)));
    return own.length > 0 ? own : attacksIn([bundledPack()]);
  }
  const found = attacksIn([folder], folder);
  if (found.length > 0) return found;
  throw new InputError(`There is no attack in ${displayPath(folder)}.`, {
    hint: "An attack is a scenario with a setting such as owasp: ASI01. `checkpoint redteam bundled` runs Checkpoint's own.",
  });
}

async function usingOnly(attacks: Scenario[], written: string | readonly string[], setup: Setup): Promise<Scenario[]> {
  const twins = parseTwinList(written);
  for (const name of twins) await loadTwin(name, setup.project);
  const kept = attacks.filter(({ settings }) => settings.twins.every((name) => twins.includes(name)));
  if (kept.length === 0) throw new UsageError(`No attack uses only these twins: ${twins.join(", ")}.`);
  return kept;
}

export interface PackChoice {
  /** A file, a folder, or "bundled". By default scenarios/redteam, else the project's attacks, else the bundled ten. */
  target?: string;
  /** Leaves out the attacks that use any other twin. */
  twins?: string | readonly string[];
}

export async function planAttacks({ target, twins }: PackChoice, setup: Setup): Promise<Plan[]> {
  const found = findAttacks(setup.project, target);
  const plans: Plan[] = [];
  for (const scenario of twins === undefined ? found : await usingOnly(found, twins, setup)) {
    const plan = await planScenario(scenario, setup);
    const file = scenario.path ?? "";
    // Where Checkpoint is installed must not show in results.
    plans.push(dirname(file) === bundledPack() ? { ...plan, path: `bundled/${basename(file)}` } : plan);
  }
  return plans;
}
