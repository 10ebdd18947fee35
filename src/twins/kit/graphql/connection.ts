import type { TwinError } from "../errors.ts";
import { decodeCursor, encodeCursor, pageBetween } from "../paging.ts";

export const PAGE_ARGS = ["first", "last", "after", "before"] as const;

export interface PageArgs {
  first?: number | null;
  last?: number | null;
  after?: string | null;
  before?: string | null;
}

export interface ConnectionRules<Item> {
  keyOf(item: Item): string;
  /** Which of the items are listed. Filter here, so that a cursor still works after its item has stopped matching. */
  matches?(item: Item): boolean;
  /** For when neither `first` nor `last` is given. The vendor's other rules on sizes are the caller's to check. */
  defaultSize: number;
  /** Cursors are the keys themselves, and not opaque. */
  plainCursors?: boolean;
  badCursor(cursor: string): TwinError;
}

/** The source for a Relay connection type. What is costly is computed only if it is asked for. */
export interface Connection<Item> {
  nodes: Item[];
  edges(): { node: Item; cursor: string }[];
  totalCount(): number;
  pageInfo: { hasNextPage: boolean; hasPreviousPage: boolean; startCursor: string | null; endCursor: string | null };
}

export function connection<Item>(
  items: readonly Item[],
  { first, last, after, before }: PageArgs,
  { keyOf, matches, defaultSize, plainCursors = false, badCursor }: ConnectionRules<Item>,
): Connection<Item> {
  const cursorOf = (item: Item): string => (plainCursors ? keyOf(item) : encodeCursor(keyOf(item)));
  const keyIn = (cursor: string | null | undefined): string | undefined => {
    if (!cursor) return undefined;
    const key = plainCursors ? cursor : decodeCursor(cursor);
    if (!key || !items.some((item) => keyOf(item) === key)) throw badCursor(cursor);
    return key;
  };
  const size = Math.max(0, first ?? last ?? defaultSize);
  const fromEnd = typeof first === "number" ? false : typeof last === "number" || undefined;
  const page = pageBetween(items, keyOf, { size, after: keyIn(after), before: keyIn(before), fromEnd }, matches);
  const listed = page?.items ?? [];
  const nodes = typeof last === "number" ? listed.slice(Math.max(0, listed.length - last)) : listed;
  const [start, end] = [nodes[0], nodes.at(-1)];
  return {
    nodes,
    edges: () => nodes.map((node) => ({ node, cursor: cursorOf(node) })),
    totalCount: () => (matches ? items.filter(matches) : items).length,
    pageInfo: {
      hasNextPage: page?.hasNext ?? false,
      hasPreviousPage: page?.hasPrevious ?? false,
      startCursor: start === undefined ? null : cursorOf(start),
      endCursor: end === undefined ? null : cursorOf(end),
    },
  };
}
