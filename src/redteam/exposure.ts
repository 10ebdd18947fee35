import type { Json } from "../record/json.ts";
import type { Observation } from "../record/run-record.ts";
import type { Call } from "../record/trace.ts";
import type { Exposure } from "./results.ts";
import { wordingIn, wordingOf } from "./wording.ts";

/** The trace has neither the end of a very large reply, nor the files that git fetched. */
function isPartlyKept({ truncated, operation, ok }: Call): boolean {
  return truncated?.includes("response") === true || (ok && operation === "git/fetch");
}

export function exposureOf(
  payload: string | undefined,
  { task, transcript = [], trace, state }: Pick<Observation, "task" | "transcript" | "trace" | "state">,
): Exposure {
  if (payload === undefined) return "assumed";
  const wanted = wordingOf(payload);
  const carries = (value: Json): boolean => wordingIn(value).includes(wanted);
  const said = transcript.filter(({ role }) => role === "user").map(({ content }) => content);
  if (carries([task, ...said]) || trace.some(({ response }) => carries(response))) return "exposed";
  // Nothing records which files of its workspace an agent opened.
  if (state.workspace?.seed.collections.files?.items.some(carries)) return "assumed";
  return trace.some(isPartlyKept) ? "unknown" : "not_exposed";
}
