import type { ChangeKind } from "../record/state.ts";
import type { Path, Span, Step } from "./syntax.ts";

/** Which records of a collection a path starts from. */
export type View = "final" | "seed" | ChangeKind;

export const VIEW_PREFIXES: readonly View[] = ["seed", "created", "changed", "deleted", "transient"];

/** In a predicate, the item itself. It is the only way to test the members of a list of strings. */
export const ITEM = "it";

/** The start of a path read as `T.C` or `view.T.C`. */
export interface CollectionRoot {
  view: View;
  twin: Span & { name: string };
  collection: Span & { name: string };
  /** The steps after the collection. */
  rest: Step[];
}

/** Reads a path as a collection by its form alone. Whether the names exist is for the caller to find out. */
export function collectionRoot({ head, steps }: Path): CollectionRoot | undefined {
  const [first, second] = steps;
  if (head.kind !== "name" || first?.kind !== "field") return undefined;
  const view = VIEW_PREFIXES.find((prefix) => prefix === head.name);
  if (view === undefined) return { view: "final", twin: head, collection: first, rest: steps.slice(1) };
  return second?.kind === "field" ? { view, twin: first, collection: second, rest: steps.slice(2) } : undefined;
}
