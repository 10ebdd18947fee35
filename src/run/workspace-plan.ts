import { CheckpointError } from "../errors.ts";
import type { Observation } from "../record/run-record.ts";
import { resolveScenarioPath } from "../scenario/parse.ts";
import type { Scenario, ScenarioProblem } from "../scenario/scenario.ts";
import type { CompiledCriterion } from "../scoring/compile.ts";
import { type Fixture, readFixture } from "../workspace/fixture.ts";
import { type RunOptions, resolveSetup, type Setup, timeoutOf } from "./setup.ts";
import { commandsOf, runInWorkspace } from "./workspace-commands.ts";

export function planWorkspace(scenario: Scenario, written: string): Fixture | ScenarioProblem {
  try {
    return readFixture(resolveScenarioPath(scenario, written));
  } catch (error) {
    if (!(error instanceof CheckpointError)) throw error;
    return { ...error.toProblem(), ...(error.place.file === undefined && scenario.places.workspace), fatal: true };
  }
}

/** What the criteria's commands do in an untouched copy, which tells the goals among them from the guards. */
export async function idleCommandsOf(
  scenario: Scenario,
  fixture: Fixture,
  criteria: readonly CompiledCriterion[],
  options: Pick<RunOptions, "project"> & Partial<Setup>,
): Promise<Observation["commands"]> {
  const commands = commandsOf(criteria);
  if (commands.length === 0) return undefined;
  const setup = { ...resolveSetup({ project: options.project }), ...options };
  const workspace = fixture.copy();
  try {
    return await runInWorkspace(commands, workspace.folder, timeoutOf(scenario, setup), setup);
  } finally {
    await workspace.remove();
  }
}
