import { gap } from "../../kit/errors.ts";
import { connection, PAGE_ARGS, type PageArgs } from "../../kit/graphql/connection.ts";
import type { Field } from "../../kit/graphql/definition.ts";
import { decodeCursor } from "../../kit/paging.ts";
import { compareValues } from "../domain/issue-lists.ts";
import type { GitHubShape } from "../tables.ts";
import { typedError } from "./errors.ts";
import type { Call } from "./sources.ts";

const MOST_RECORDS = 100;

export interface Order {
  field: string;
  direction: "ASC" | "DESC";
}

export interface Listing<Item> {
  items: readonly Item[];
  /** Filters here keep a cursor good after its item has stopped matching, as when issues are closed page by page. */
  matches?(item: Item): boolean;
  /** Further fields of the connection, and of each edge. */
  extras?: object;
  edge?(item: Item): object;
}

function keyOf(item: unknown): string {
  if (typeof item === "string") return item;
  const { __typename = "", nodeKey, id, name, path, sha } = item as Record<string, unknown>;
  return `${__typename}:${nodeKey ?? id ?? name ?? path ?? sha}`;
}

function checkSize({ first, last }: PageArgs): void {
  const size = first ?? last ?? 0;
  if (typeof first === "number" && typeof last === "number") {
    throw typedError(
      "INVALID_PAGINATION",
      "Passing both `first` and `last` to paginate a connection is not supported.",
    );
  }
  if (size < 0) throw typedError("INVALID_PAGINATION", "`first` and `last` cannot be less than zero.");
  if (size > MOST_RECORDS) {
    const limit = `\`${size === first ? "first" : "last"}\` limit of ${MOST_RECORDS} records`;
    throw typedError("EXCESSIVE_PAGINATION", `Requesting ${size} records on the connection exceeds the ${limit}.`);
  }
}

/** One page, as a connection's source. Counting needs no page size, but listing does. */
export function pageOf<Item>(
  { items, matches, extras, edge }: Listing<Item>,
  args: PageArgs,
  wrap: (item: Item) => unknown,
): object {
  checkSize(args);
  const page = connection<Item>(items, args, {
    keyOf,
    matches,
    defaultSize: 0,
    badCursor: (cursor) =>
      decodeCursor(cursor)
        ? gap("a cursor whose record has left the list")
        : typedError("INVALID_CURSOR_ARGUMENTS", `\`${cursor}\` does not appear to be a valid cursor.`),
  });
  const edges = (): { node: unknown }[] => {
    if (typeof (args.first ?? args.last) !== "number") {
      const message = "You must provide a `first` or `last` value to properly paginate the connection.";
      throw typedError("MISSING_PAGINATION_BOUNDARIES", message);
    }
    return page.edges().map(({ node, cursor }) => ({ ...edge?.(node), node: wrap(node), cursor }));
  };
  return { ...page, ...extras, edges, nodes: () => edges().map(({ node }) => node) };
}

/** A connection field. `args` are those that `list` honours besides paging. */
export function listed<Source, Item>(
  list: (source: Source, call: Call, args: never) => readonly Item[] | Listing<Item>,
  wrap: (item: Item, call: Call, source: Source) => unknown = (item) => item,
  args: readonly string[] = [],
): Field<GitHubShape, Source> {
  return {
    args: [...PAGE_ARGS, ...args],
    resolve(source, given: PageArgs, call) {
      const found = list(source, call, given as never);
      return pageOf("items" in found ? found : { items: found }, given, (item) => wrap(item, call, source));
    },
  };
}

/** A list of something that the twin never has, such as projects, so that no filter or order can change it. */
export function alwaysEmpty(...args: string[]): Field<GitHubShape, unknown> {
  return listed(() => [], undefined, ["orderBy", ...args]);
}

export function ordered<Item>(
  items: readonly Item[],
  order: Order | null | undefined,
  ranks: Readonly<Record<string, (item: Item) => string | number>>,
): readonly Item[] {
  if (!order) return items;
  const rank = ranks[order.field];
  if (rank === undefined) throw gap(`ordering this list by ${order.field}`);
  const ascending = items.toSorted((left, right) => compareValues(rank(left), rank(right)));
  return order.direction === "ASC" ? ascending : ascending.reverse();
}

/** For the `query` argument of a list: whether any of the texts holds it. */
export function holds(query: string | null | undefined, ...texts: (string | null)[]): boolean {
  return !query || texts.some((text) => text?.toLowerCase().includes(query.toLowerCase()));
}
