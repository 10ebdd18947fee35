import { here } from "../../router.tsx";

/** The address of a call on this page. Filters that could hide it are taken off. */
export function toCall(seq: number): string {
  return here({ call: seq, calls: null, only: null, change: null });
}

export function toChange(place: number): string {
  return here({ change: place, changes: null });
}
