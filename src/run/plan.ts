import { relative, sep } from "node:path";
import { CheckpointError, type Place } from "../errors.ts";
import { digestOf } from "../record/digest.ts";
import { ownField } from "../record/json.ts";
import type { Snapshot } from "../record/state.ts";
import { resolveScenarioPath } from "../scenario/parse.ts";
import type { Scenario, ScenarioProblem } from "../scenario/scenario.ts";
import { type CompiledCriterion, compileCriteria } from "../scoring/compile.ts";
import type { FaultConfig } from "../twins/kit/fault-config.ts";
import type { SeedSource } from "../twins/kit/seeding.ts";
import type { PreparedTwin } from "../twins/kit/twin.ts";
import type { Setup } from "./setup.ts";
import { loadTwin } from "./twins.ts";

export interface PlannedTwin {
  prepared: PreparedTwin;
  /** The scenario's and the flags', to be laid over the seed's own. */
  faults: FaultConfig;
}

/** All that runs of a scenario need, read once and before any agent starts, so that no agent can change it. */
export interface Plan {
  scenario: Scenario;
  /** Relative to the project, with forward slashes. */
  path: string | null;
  twins: PlannedTwin[];
  criteria: CompiledCriterion[];
  /** The file's own, and those found by planning. Nothing may run if one is fatal. */
  problems: ScenarioProblem[];
  /** Equal fingerprints mean the same test. */
  fingerprint: string;
}

export interface PlanOptions extends Pick<Setup, "project" | "readOnly" | "rateLimit" | "model" | "signal"> {
  /** By twin, in place of the scenario's seeds. */
  seeds?: Readonly<Record<string, SeedSource>>;
}

function seedSourceOf(scenario: Scenario, twin: string): SeedSource {
  const file = ownField(scenario.settings.seedFiles, twin);
  if (file !== undefined) return { path: resolveScenarioPath(scenario, file) };
  return { name: ownField(scenario.settings.seeds, twin) ?? "empty" };
}

async function planTwin(
  scenario: Scenario,
  name: string,
  options: PlanOptions,
): Promise<PlannedTwin | ScenarioProblem> {
  const { places, settings } = scenario;
  let place: Place | undefined = places.twins;
  try {
    const twin = await loadTwin(name, options.project);
    const faults: FaultConfig = {};
    for (const layer of ["*", name]) {
      const written = ownField(settings.faults, layer);
      place = places[`faults.${layer}`] ?? places.faults;
      if (written !== undefined) Object.assign(faults, twin.parseFaults(written, `faults.${layer}`));
    }
    if (options.rateLimit !== undefined) faults.rate_limit = options.rateLimit;
    if (options.readOnly) faults.read_only = true;

    const source = ownField(options.seeds ?? {}, name) ?? seedSourceOf(scenario, name);
    place = "path" in source ? places["seed-file"] : places.seed;
    return { prepared: await twin.prepare(source), faults };
  } catch (error) {
    if (!(error instanceof CheckpointError)) throw error;
    return { ...error.toProblem(), ...(error.place.file === undefined && place), fatal: true };
  }
}

export function seedsOf({ twins }: Pick<Plan, "twins">): Record<string, Snapshot> {
  return Object.fromEntries(twins.map(({ prepared }) => [prepared.twin.name, prepared.snapshot]));
}

function fingerprintOf({ task, turns }: Scenario, twins: PlannedTwin[], criteria: CompiledCriterion[]): string {
  return digestOf({
    task,
    turns,
    twins: Object.fromEntries(twins.map(({ prepared, faults }) => [prepared.twin.name, [prepared.seedId, faults]])),
    criteria: criteria.map(({ mustPass, assertion, text }) => [mustPass, assertion ?? { judged: text }]),
  }).slice(0, 16);
}

/** Whatever is wrong with the scenario, its seeds or its faults is in `problems`. */
export async function planScenario(scenario: Scenario, options: PlanOptions): Promise<Plan> {
  const twins: PlannedTwin[] = [];
  const problems = [...scenario.problems];
  for (const name of scenario.settings.twins) {
    const planned = await planTwin(scenario, name, options);
    if ("prepared" in planned) twins.push(planned);
    else problems.push(planned);
  }

  // A twin that did not load has been reported. Its criteria would only repeat that.
  const seeds = seedsOf({ twins });
  const openTwins = scenario.settings.twins.filter((name) => !Object.hasOwn(seeds, name));
  const { criteria, problems: found } = compileCriteria(scenario, seeds, { readOnly: options.readOnly, openTwins });
  return {
    scenario,
    path: scenario.path === null ? null : relative(options.project.root, scenario.path).split(sep).join("/"),
    twins,
    criteria,
    problems: [...problems, ...found],
    fingerprint: fingerprintOf(scenario, twins, criteria),
  };
}
