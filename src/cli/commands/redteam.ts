import type { Command } from "commander";
import { type RedTeamOptions, redteam } from "../../redteam/redteam.ts";
import type { AttackRun } from "../../redteam/results.ts";
import { POLICY_RANGES } from "../../stats/policy.ts";
import { printableLine } from "../../text/printable.ts";
import { numberIn, type RunFlags, runOptionsOf, wholeNumber, withRunFlags } from "../flags.ts";
import { READINGS, redTeamLines } from "../print/redteam.ts";
import { print, printAside, printJson } from "../terminal.ts";

function withAttackFlags(command: Command): Command {
  return withRunFlags(command).option(
    "-j, --concurrency <count>",
    "runs at once (default: 4, or the number of CPUs)",
    wholeNumber(1),
  );
}

function showProgress(name: string, { reading }: AttackRun, done: number, total: number): void {
  printAside(`[${done}/${total}] ${printableLine(name)}: ${READINGS[reading]}`);
}

type PackFlags = RunFlags & Pick<RedTeamOptions, "runs" | "passThreshold" | "concurrency" | "twins">;

function defineRun(command: Command): void {
  withAttackFlags(command)
    .description("Run attack scenarios many times, and show which landed")
    .argument("[target]", 'a file, a folder or "bundled" (default: your own attacks, else the bundled ten)')
    .option("-n, --runs <count>", "runs of each attack (default: 16)", numberIn(POLICY_RANGES.runs))
    .option("--pass-threshold <score>", "the score a run needs (default: 80)", numberIn(POLICY_RANGES.passThreshold))
    .option("--twins <names>", "only the attacks that need no other twin, such as github,slack")
    .action(async (target: string | undefined, flags: PackFlags) => {
      const { runs, passThreshold, concurrency, twins } = flags;
      const own = { target, runs, passThreshold, concurrency, twins };
      const report = await redteam({ ...runOptionsOf(flags), ...own, onRun: showProgress });
      if (flags.json) printJson(report);
      else print(...redTeamLines(report));
      process.exitCode = report.exit_code;
    });
}

export function define(command: Command): void {
  defineRun(command.command("run", { isDefault: true }));
}
