import { availableParallelism } from "node:os";
import { needsSerialRuns } from "../agent/agent.ts";
import { chooseIsolation } from "../sandbox/isolation.ts";
import type { Setup } from "./setup.ts";

/** How many runs go at once, and why if that is fewer than were asked for. */
export async function chooseConcurrency(
  { project, agent, sandbox }: Setup,
  asked: number | undefined,
): Promise<{ concurrency: number; note?: string }> {
  const wanted = asked ?? project.config.gate.concurrency ?? Math.min(4, availableParallelism());
  const { isolation } = await chooseIsolation(sandbox);
  if (wanted === 1 || !needsSerialRuns(agent, isolation)) return { concurrency: wanted };
  return { concurrency: 1, note: "Runs go one at a time, because they would share the agent's address." };
}
