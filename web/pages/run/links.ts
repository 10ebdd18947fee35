import { here } from "../../router.tsx";

/** Lets go of the chosen change, and keeps its page in view. */
export function leavingChange(): Record<string, string | null> {
  const query = new URLSearchParams(location.search);
  return { change: null, changes: query.get("change") ?? query.get("changes") };
}

/** The address of a call on this page. Filters that could hide it are taken off. */
export function toCall(seq: number): string {
  return here({ call: seq, calls: null, only: null, ...leavingChange() });
}

export function toChange(place: number): string {
  return here({ change: place, changes: null });
}
