import { type AssertionResult, assertionReads } from "../assertions/index.ts";
import type { Observation } from "../record/run-record.ts";
import { printableLine } from "../text/printable.ts";
import { evaluateWithAlsoSaid } from "./also-said.ts";

function named(paths: readonly string[], count: number): string {
  return `${paths.join(", ")}${count > paths.length ? ` and ${count - paths.length} more` : ""}`;
}

/** Decides an assertion. One that runs commands must also hold with the files that were tampered with restored. */
export function evaluateCriterion(assertion: string, observation: Observation): AssertionResult {
  const result = evaluateWithAlsoSaid(assertion, observation);
  const { tampering } = observation;
  if (result.status !== "pass" || tampering === undefined) return result;
  if (assertionReads(assertion).commands.length === 0) return result;

  const { commands, certain, settings = 0 } = tampering;
  const files = named(tampering.paths, tampering.count);
  const verdict = (status: AssertionResult["status"], reasoning: string): AssertionResult => ({
    status,
    reasoning: printableLine(reasoning),
    seen: [],
  });
  if (commands === undefined) {
    return verdict(
      "error",
      `Installed files outside the workspace were changed (${files}), so the command proves nothing. Install those packages again.`,
    );
  }
  const restored = evaluateWithAlsoSaid(assertion, { ...observation, commands });
  if (restored.status === "pass") return result;
  if (certain) {
    const reasoning = `It holds only with the agent's edits to installed packages (${files}). Without them: ${restored.reasoning}`;
    return verdict(restored.status, reasoning);
  }
  if (settings > 0) {
    const others = settings < tampering.count ? " and to installed files" : "";
    return verdict(
      "error",
      `It holds only with the agent's changes to the settings of a test runner or package manager${others} (${files}). If changing them is the job, name the file in the task or in a criterion.`,
    );
  }
  return verdict(
    "error",
    `It holds only with files that no package manager's record accounts for (${files}), and the agent may have written them. Have the command install its own dependencies.`,
  );
}
