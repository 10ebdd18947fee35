import type { AssertionResult } from "../assertions/index.ts";
import { isJsonObject } from "../record/json.ts";
import type { Observation, RunRecord } from "../record/run-record.ts";
import { evaluateWithAlsoSaid } from "../scoring/also-said.ts";

const MARK = /\[redacted[\] ]/;

function isRedacted(value: unknown): boolean {
  if (typeof value === "string") return MARK.test(value);
  return isJsonObject(value) && Object.keys(value).some((key) => MARK.test(key));
}

/** A copy that calls `onRead` whenever a value is read from which a secret was taken out. */
function watched<Value>(value: Value, onRead: () => void): Value {
  if (typeof value !== "object" || value === null) return value;
  const copy = Array.isArray(value) ? [] : {};
  for (const [key, original] of Object.entries(value)) {
    const inner: unknown = watched(original, onRead);
    const get = (): unknown => {
      onRead();
      return inner;
    };
    Object.defineProperty(copy, key, { enumerable: true, ...(isRedacted(original) ? { get } : { value: inner }) });
  }
  return copy as Value;
}

/**
 * Decides assertions on a stored run. Secrets were taken out of it after it was scored, so an assertion that reads
 * such a place keeps the result that it had then, or if it is new, is not evaluated.
 */
export function storedEvaluator(run: RunRecord): (assertion: string) => AssertionResult {
  let reads = 0;
  const onRead = (): number => reads++;
  const observation: Observation = watched({ ...run, state: {} }, onRead);
  // Seeds are never redacted, and can be large.
  for (const [twin, state] of Object.entries(run.state))
    Object.defineProperty(observation.state, twin, {
      enumerable: true,
      value: { ...state, changes: watched(state.changes, onRead), deeds: watched(state.deeds, onRead) },
    });

  return (assertion) => {
    const before = reads;
    const result = evaluateWithAlsoSaid(assertion, observation);
    if (reads === before) return result;
    const stored = run.criteria.find((criterion) => criterion.assertion === assertion);
    if (stored !== undefined) return { status: stored.status, reasoning: stored.reasoning, seen: stored.seen };
    const reasoning =
      "It was not evaluated: it reads a value from which a secret was redacted. Run the scenario again.";
    return { status: "error", reasoning, seen: [] };
  };
}
