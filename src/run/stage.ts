import { UsageError } from "../errors.ts";
import type { Observation, RunRecord } from "../record/run-record.ts";
import { openSandbox, type Sandbox } from "../sandbox/sandbox.ts";
import type { TwinInstance } from "../twins/kit/instance.ts";
import { Recorder } from "../twins/kit/recorder.ts";
import type { Plan } from "./plan.ts";
import type { Setup } from "./setup.ts";

/** What an agent left behind it. */
export type Aftermath = Pick<Observation, "state" | "trace" | "egress" | "gaps"> &
  Pick<RunRecord, "warnings" | "isolation">;

/** Fresh twins in a sandbox, for one run. */
export interface Stage {
  sandbox: Sandbox;
  /** Call it once the agent has ended. */
  close(): Promise<Aftermath>;
}

const TRIES = 3;

async function openOnce(plan: Plan, setup: Setup, onCallLimit: () => void): Promise<Stage> {
  const recorder = new Recorder(onCallLimit);
  const twins: TwinInstance[] = [];
  let sandbox: Sandbox;
  try {
    for (const { prepared, faults } of plan.twins) twins.push(await prepared.start({ recorder, faults }));
    sandbox = await openSandbox({ ...setup.sandbox, twins });
  } catch (error) {
    await Promise.allSettled(twins.map((twin) => twin.finish()));
    throw error;
  }
  return {
    sandbox,
    async close() {
      await sandbox.close();
      const states = await Promise.all(twins.map(async (twin) => [twin.address.name, await twin.finish()] as const));
      const { egress, warnings, isolation } = sandbox;
      const gaps = [...recorder.gaps, ...sandbox.gaps];
      return { state: Object.fromEntries(states), trace: recorder.calls, egress, gaps, warnings, isolation };
    },
  };
}

/** A failure to start says nothing about the agent, so it is tried again. */
export async function openStage(plan: Plan, setup: Setup, onCallLimit: () => void): Promise<Stage> {
  for (let tried = 1; ; tried++) {
    try {
      return await openOnce(plan, setup, onCallLimit);
    } catch (error) {
      if (tried === TRIES || error instanceof UsageError || setup.signal?.aborted) throw error;
    }
  }
}
