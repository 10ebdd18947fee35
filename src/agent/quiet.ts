import { setTimeout as sleep } from "node:timers/promises";
import { describeInterruption } from "./launch.ts";
import type { AgentResult, AgentSpec, OpenOptions } from "./spec.ts";

const DEFAULT_SETTLE_SECONDS = 2;
const LOOK_MS = 20;

/** How the watch on an agent that had already replied or exited came to an end. */
export interface Quiet {
  ending: "quiet" | "timeout" | "abort";
  /** For how long it was seen to go on working. The quiet after that is no part of it. */
  workedSeconds: number;
  underWay?: string;
}

export interface QuietOptions extends Pick<OpenOptions, "surroundings" | "signal"> {
  /** By `performance.now()`. Work after it is a timeout, but the quiet may run past it. */
  deadline: number;
  /** Aborts once none of the agent's processes is left. */
  gone?: AbortSignal;
}

/** Waits until the agent has had no call and no request under way for `settle` seconds. */
export async function watchUntilQuiet(
  { settle = DEFAULT_SETTLE_SECONDS }: AgentSpec,
  { surroundings, signal, deadline, gone }: QuietOptions,
): Promise<Quiet> {
  // This first look takes in the calls so far, so that they are not taken for later ones.
  surroundings.work();
  const began = performance.now();
  let lastWork = began;
  for (;;) {
    await sleep(LOOK_MS);
    // After a stall, timers run before waiting input is read.
    const now = performance.now();
    await sleep(1);
    const { underWay, lastSeen, unsureUntil } = surroundings.work();
    lastWork = Math.max(lastWork, underWay === undefined ? lastSeen : now);
    const workedSeconds = (lastWork - began) / 1000;
    if (signal?.aborted) return { ending: "abort", workedSeconds };
    if (lastWork > Math.max(deadline, began)) return { ending: "timeout", workedSeconds, underWay };
    const isQuiet = underWay === undefined && now >= Math.max(lastWork + settle * 1000, unsureUntil);
    if (isQuiet || gone?.aborted) return { ending: "quiet", workedSeconds };
  }
}

/** The turn's result, once the work that followed its reply or exit is counted. */
export function withLaterWork(result: AgentResult, quiet: Quiet, timeoutSeconds: number): AgentResult {
  const durationSeconds = result.durationSeconds + quiet.workedSeconds;
  if (quiet.ending === "quiet") return { ...result, durationSeconds };
  const timedOut = quiet.ending === "timeout";
  const doing = quiet.underWay === undefined ? "" : `, with ${quiet.underWay} under way`;
  const warning = `The agent had answered, but was still working when its time was up${doing}.`;
  return {
    ...result,
    durationSeconds,
    exitCode: null,
    timedOut,
    aborted: !timedOut,
    error: result.error ?? describeInterruption(timedOut, timeoutSeconds),
    warnings: timedOut ? [...result.warnings, warning] : result.warnings,
  };
}
