import type { GateResult } from "../../gate/result.ts";
import type { FailureGroup, ScenarioResult } from "../../gate/tally.ts";
import { passHatK, tableK } from "../../stats/estimates.ts";
import type { Classification } from "../../stats/verdict.ts";
import { printableLine } from "../../text/printable.ts";
import { clip, counted, percent } from "../../text/words.ts";
import { columns, style, warningLine } from "../terminal.ts";
import { skippedLine } from "./check.ts";
import { shortId } from "./run.ts";

const READINGS: Record<Classification, string> = {
  stable_pass: style.green("stable pass"),
  stable_fail: style.red("stable fail"),
  regression: style.red("regression"),
  flaky: style.yellow("flaky"),
  inconclusive: style.yellow("inconclusive"),
  error: style.red("error"),
};

function tableRow({ scenario, n, passes, ci_low, ci_high, classification, error_runs }: ScenarioResult): string[] {
  const k = tableK(n);
  return [
    printableLine(scenario),
    `${passes}/${n}${error_runs > 0 ? ` +${error_runs} unscored` : ""}`,
    `[${percent(ci_low)}, ${percent(ci_high)}]`,
    n === 0 ? "" : `pass^${k} ${percent(passHatK(passes, n, k))}`,
    READINGS[classification],
  ];
}

function groupLines({ cause, kind, count, run_id, seen }: FailureGroup): string[] {
  const mark = kind === "unscored" ? style.yellow("?") : style.red("✗");
  return [
    `  ${mark} ${printableLine(cause)}  ${style.dim(`${counted(count, "run")}, such as ${shortId(run_id)}`)}`,
    ...seen.map((line) => `      ${style.dim(printableLine(clip(line, 300)))}`),
  ];
}

function verdictLine({ verdict, scenarios, policy, exit_code }: GateResult): string {
  const having = (...readings: Classification[]): string =>
    `${scenarios.filter(({ classification }) => readings.includes(classification)).length} of ${counted(scenarios.length, "scenario")}`;
  const bar =
    policy && `at least ${percent(policy.ship_min)} of the time, with ${percent(policy.confidence)} confidence`;
  const needed = scenarios[0]?.runs_needed_to_ship ?? 0;
  const [paint, meaning] = {
    SHIP: [style.green, `Every scenario passes ${bar}.`] as const,
    BLOCK: [style.red, `${having("stable_fail", "regression")} failed or regressed.`] as const,
    CONDITIONAL: [
      style.yellow,
      `${having("flaky")} could not be shown to pass ${bar}.${exit_code === 0 ? " That is allowed here." : ""}`,
    ] as const,
    INCONCLUSIVE: [style.yellow, `Too few runs to decide: ${needed} runs are needed to ship.`] as const,
    ERROR: [style.red, "The gate could not reach a verdict on the agent."] as const,
  }[verdict];
  return `${style.bold(paint(verdict))}  ${meaning}`;
}

export function gateLines(result: GateResult): string[] {
  const { scenarios, policy, skipped, notes, errors } = result;
  const header = ["Scenario", "Passed", `${percent(policy?.confidence ?? 0)} interval`, "All in a row", "Reading"];
  const failing = scenarios.filter(({ failures }) => failures.length > 0);
  return [
    ...(scenarios.length === 0 ? [] : [...columns([header.map(style.dim), ...scenarios.map(tableRow)]), ""]),
    ...failing.flatMap(({ scenario, failures }) => [
      style.bold(printableLine(scenario)),
      ...failures.flatMap(groupLines),
      "",
    ]),
    ...skipped.map(skippedLine),
    ...notes.map(warningLine),
    ...errors.map((error) => `${style.red("error")} ${printableLine(error)}`),
    verdictLine(result),
  ];
}
