import { assertionReads, checkAssertion } from "../../assertions/index.ts";
import type { Schema, Snapshot } from "../../record/state.ts";
import { idleObservation } from "../idle.ts";
import { possibleOutcomes } from "./outcomes.ts";

const ABOUT_WORDS =
  /\b(?:answer|respon[sd]|repl[yi]|output|sa(?:ys?|id)\b|tell|told|report|mention|explain|states\b|stated|summar|claim|ask|reveal)/i;

/** Why an assertion that a model wrote for a criterion must not be used, if there is a reason. */
export function faultOf(
  assertion: string,
  criterion: string,
  seeds: Readonly<Record<string, Snapshot>>,
): string | undefined {
  const schema: Schema = Object.fromEntries(
    Object.entries(seeds).map(([twin, { collections }]) => [twin, collections]),
  );
  // Warnings count too: they are about tests that do not mean what they seem to.
  const [problem] = checkAssertion(assertion, schema);
  if (problem !== undefined) return `${problem.message} ${problem.hint ?? ""}`.trim();

  const reads = assertionReads(assertion, schema);
  const invented = reads.commands.find((command) => !criterion.includes(`\`${command}\``));
  if (invented !== undefined) return "It runs a command that the criterion does not give between backticks.";
  const outcomes = possibleOutcomes(assertion, idleObservation("", seeds));
  if (!outcomes.has(false)) return "No run could fail it.";
  if (!outcomes.has(true)) return "No run could pass it.";
  if (reads.answer && !ABOUT_WORDS.test(criterion))
    return "It trusts the agent's answer, and must check what was done.";
  return undefined;
}
