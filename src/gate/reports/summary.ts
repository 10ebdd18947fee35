import { clip } from "../../text/words.ts";
import type { GateResult } from "../result.ts";
import { type Block, toMarkdown } from "./document.ts";
import { failureText, guaranteeSentences, scenarioTable, verdictMeaning } from "./wording.ts";

/** GitHub drops a summary that is over 1 MiB. */
const SHOWN = { scenarios: 50, failures: 5, characters: 500 };

/** A gate as a Markdown job summary. */
export function summaryMarkdown(result: GateResult): string {
  const { verdict, scenarios, errors, skipped, notes } = result;
  const list = (lines: string[]): Block => ({ list: lines.map((line) => clip(line, SHOWN.characters)) });
  const failing = scenarios.filter(({ failures }) => failures.length > 0).slice(0, SHOWN.scenarios);
  const remarks = [...errors, ...skipped.map(({ path, reason }) => `${path} was skipped. ${reason}`), ...notes];
  return toMarkdown({
    title: `Checkpoint: ${verdict}`,
    blocks: [
      { paragraph: [verdictMeaning(result), ...guaranteeSentences(result)].join(" ") },
      ...(scenarios.length > 0 ? [scenarioTable(scenarios)] : []),
      ...failing.flatMap(({ scenario, failures }) => [
        { heading: scenario },
        list(failures.slice(0, SHOWN.failures).map(failureText)),
      ]),
      ...(remarks.length > 0 ? [{ heading: "Errors and warnings" }, list(remarks.slice(0, SHOWN.scenarios))] : []),
    ],
  });
}
