import { Search, told } from "./search.ts";
import { Start } from "./start.ts";
import type { Step, Subject } from "./subject.ts";

async function withStep(subject: Subject, start: Start, step: Step): Promise<Start> {
  const [label, given = {}, only] = typeof step === "string" ? [step] : step;
  const operation = subject.operations.find((one) => one.label === label);
  if (operation === undefined) throw new Error(`The set-up names ${label}, and there is no such operation.`);
  const search = new Search(subject, operation, [start], async () => {});
  const refusals = new Set<string>();
  for (const setting of search.settings("", only)) {
    const result = await search.attempt({ ...setting, given: { ...setting.given, ...given } });
    if ("refusal" in result) refusals.add(result.refusal);
    else await result.run.finish();
    if ("call" in result && result.hadEffect) return start.after(result.state);
  }
  throw new Error(`The set-up step ${label} changed nothing. ${told(refusals)}`);
}

/** The set-up is part of each seed, so that what it creates cannot hide the write under test. */
export async function startsOf(subject: Subject): Promise<[Start, ...Start[]]> {
  const starts: Start[] = [];
  for (const definition of subject.starts) {
    let start = await Start.named(subject, definition);
    for (const step of definition.setUp ?? []) start = await withStep(subject, start, step);
    starts.push(start);
  }
  const [first, ...others] = starts;
  if (first === undefined) throw new Error("There is no seed to start from.");
  return [first, ...others];
}
