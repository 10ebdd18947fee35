import type { Command } from "commander";
import { gate } from "../../gate/gate.ts";
import { brokenGate, type GateResult } from "../../gate/result.ts";
import { newId } from "../../run/attempt.ts";
import { type GatePolicy, POLICY_RANGES } from "../../stats/policy.ts";
import { numberIn, type RunFlags, runOptionsOf, wholeNumber, withRunFlags } from "../flags.ts";
import { gateLines } from "../print/gate.ts";
import { gateProgress } from "../print/gate-progress.ts";
import { print, printJson } from "../terminal.ts";

interface Flags extends RunFlags, Partial<GatePolicy> {
  reportOnly?: boolean;
  concurrency?: number;
}

const ERROR_EXIT = 4;

function show(result: GateResult, json: boolean | undefined): void {
  if (json) printJson(result);
  else print(...gateLines(result));
}

/** Even a mistyped flag gives ERROR, because the usual 2 would read as CONDITIONAL. */
export function fail(messages: string[], args: readonly string[]): number {
  show(brokenGate(newId(), messages), args.includes("--json"));
  return ERROR_EXIT;
}

export function define(command: Command): void {
  withRunFlags(command)
    .argument("[target]", "a scenario file or folder (default: the project's)")
    .option("-j, --concurrency <count>", "runs at once (default: 4, or the number of CPUs)", wholeNumber(1))
    .option("--report-only", "exit with 0 on any verdict but ERROR")
    .optionsGroup("Policy:")
    .option("-n, --runs <count>", "runs of each scenario (default: 16)", numberIn(POLICY_RANGES.runs))
    .option(
      "--pass-threshold <score>",
      "the score at which a run passes (default: 80)",
      numberIn(POLICY_RANGES.passThreshold),
    )
    .option("--ship-min <share>", "the pass rate that must be shown (default: 0.8)", numberIn(POLICY_RANGES.shipMin))
    .option(
      "--block-max <share>",
      "the pass rate at or under which it blocks (default: 0.5)",
      numberIn(POLICY_RANGES.blockMax),
    )
    .option("--confidence <share>", "how sure a verdict must be (default: 0.95)", numberIn(POLICY_RANGES.confidence))
    .option("--allow-conditional", "exit with 0 on CONDITIONAL")
    .option("--strict", "overrule --allow-conditional")
    .action(async (target: string | undefined, flags: Flags) => {
      const { onProgress, stop } = gateProgress();
      const result = await gate({ ...flags, ...runOptionsOf(flags), target, onProgress }).finally(stop);
      show(result, flags.json);
      process.exitCode = flags.reportOnly && result.exit_code !== ERROR_EXIT ? 0 : result.exit_code;
    });
}
