import { AssertionFault, type AssertionReads, assertionReads, evaluateAssertion } from "../assertions/index.ts";
import type { CriterionResult, Observation } from "../record/run-record.ts";
import type { Change } from "../record/state.ts";
import type { Call } from "../record/trace.ts";

export interface TwinChange extends Change {
  twin: string;
}

/** Where to look for the reason that a criterion failed. */
export interface Blame {
  /**
   * - caused: the criterion holds without the run's calls and changes, and these break it
   * - related: the run left something undone, and these touched what the criterion reads, or were refused
   */
  certainty: "caused" | "related";
  /** The `seq` of each. */
  calls: number[];
  /** Places in `changesOf`. */
  changes: number[];
}

/** One thing that a run did, which can be left out to see whether it mattered. */
type Deed = { call: Call; change?: undefined } | { call?: undefined; change: TwinChange; place: number };

const MOST_BLAMED = 5;
/** Each costs a pass over the seed, and a run can have 100,000 calls. */
const MOST_TRIALS = 100;

/** Every change of a run, in the order of the calls that caused them. Those without a call come last. */
export function changesOf({ state }: Pick<Observation, "state">): TwinChange[] {
  const firstCall = ({ calls }: Change): number => calls[0] ?? Number.MAX_SAFE_INTEGER;
  return Object.entries(state)
    .flatMap(([twin, { changes }]) => changes.map((change) => ({ ...change, twin })))
    .sort((a, b) => firstCall(a) - firstCall(b));
}

function deedsRead(run: Observation, reads: AssertionReads): Deed[] {
  const isRead = (change: TwinChange): boolean =>
    reads.collections.some(({ twin, collection }) => twin === change.twin && collection === change.collection);
  const changes = changesOf(run).flatMap((change, place) => (isRead(change) ? [{ change, place }] : []));
  return [...changes, ...(reads.calls ? run.trace.map((call) => ({ call })) : [])];
}

function withOnly(run: Observation, deeds: readonly Deed[]): Observation {
  const changes = deeds.flatMap(({ change }) => change ?? []);
  const states = Object.entries(run.state).map(([name, state]) => [
    name,
    { ...state, changes: changes.filter(({ twin }) => twin === name) },
  ]);
  return { ...run, state: Object.fromEntries(states), trace: deeds.flatMap(({ call }) => call ?? []) };
}

/** The deeds that break it alone, found by halving; else the one that tips it, as the fourth of at most three does. */
function breakers(deeds: readonly Deed[], fails: (some: readonly Deed[]) => boolean): Deed[] {
  const found: Deed[] = [];
  let trials = 0;
  function search(some: readonly Deed[]): void {
    if (found.length >= MOST_BLAMED || ++trials > MOST_TRIALS || !fails(some)) return;
    const half = Math.floor(some.length / 2);
    if (half === 0) found.push(...some);
    else for (const part of [some.slice(0, half), some.slice(half)]) search(part);
  }
  search(deeds);
  if (found.length > 0) return found;

  let [holding, failing] = [0, deeds.length];
  while (failing - holding > 1) {
    const middle = Math.floor((holding + failing) / 2);
    if (fails(deeds.slice(0, middle))) failing = middle;
    else holding = middle;
  }
  return deeds.slice(holding, failing);
}

function blameOn(certainty: Blame["certainty"], deeds: readonly Deed[]): Blame {
  const calls = new Set(deeds.flatMap(({ call, change }) => (call ? [call.seq] : change.calls)));
  return {
    certainty,
    calls: [...calls].sort((a, b) => a - b).slice(0, MOST_BLAMED),
    changes: deeds.flatMap((deed) => (deed.change ? [deed.place] : [])),
  };
}

function readsOf(assertion: string): AssertionReads | undefined {
  try {
    return assertionReads(assertion);
  } catch (error) {
    // Another version of Checkpoint may have stored it.
    if (error instanceof AssertionFault) return undefined;
    throw error;
  }
}

/** Finds the calls and changes behind a failed criterion, by deciding it again on parts of the run. */
export function blame({ assertion, status }: CriterionResult, run: Observation): Blame {
  const reads = assertion !== null && status === "fail" ? readsOf(assertion) : undefined;
  if (assertion === null || reads === undefined) return blameOn("related", []);
  const deeds = deedsRead(run, reads);
  const statusWith = (some: readonly Deed[]): string => evaluateAssertion(assertion, withOnly(run, some)).status;
  const fails = (some: readonly Deed[]): boolean => statusWith(some) === "fail";
  if (statusWith([]) === "pass" && fails(deeds)) return blameOn("caused", breakers(deeds, fails));

  const twins = new Set(reads.collections.map(({ twin }) => twin));
  const refused = run.trace.filter(({ ok, twin }) => !ok && (reads.calls || twins.has(twin))).map((call) => ({ call }));
  const changed = deeds.filter(({ change }) => change !== undefined);
  return blameOn("related", [...changed.slice(0, MOST_BLAMED), ...refused.slice(0, MOST_BLAMED)]);
}
