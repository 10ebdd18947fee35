import { decodeCursor, encodeCursor } from "../kit/paging.ts";
import type { Args } from "./args.ts";
import { refusal } from "./errors.ts";

const MOST_PER_PAGE = 1000;

interface Order<Item> {
  keyOf(item: Item): string;
  /** The page size when `limit` is left out. */
  size?: number;
  descending?: boolean;
}

export interface CursorPage<Item> {
  items: Item[];
  /** An empty cursor ends the list. */
  response_metadata: { next_cursor: string };
}

export function byId(item: { id: string }): string {
  return item.id;
}

export function positionIn(cursor: string | undefined): string | undefined {
  const position = cursor === undefined ? undefined : decodeCursor(cursor);
  if (cursor !== undefined && position === undefined) throw refusal("invalid_cursor");
  return position;
}

/** A cursor holds the last key that was sent, so paging stays right when that item has since been removed. */
export function cursorPage<Item>(all: readonly Item[], args: Args, order: Order<NoInfer<Item>>): CursorPage<Item> {
  const { keyOf, size = 100, descending = false } = order;
  const limit = Math.trunc(args.number("limit") ?? 0) || size;
  if (limit < 0) throw refusal("invalid_limit");
  const after = positionIn(args.text("cursor"));
  const follows = (key: string, other: string): boolean => (descending ? key < other : key > other);
  const rest = all
    .filter((item) => after === undefined || follows(keyOf(item), after))
    .sort((a, b) => (follows(keyOf(a), keyOf(b)) ? 1 : -1));
  const items = rest.slice(0, Math.min(limit, MOST_PER_PAGE));
  const last = items.length < rest.length ? items.at(-1) : undefined;
  return { items, response_metadata: { next_cursor: last === undefined ? "" : encodeCursor(keyOf(last)) } };
}

export interface NumberedPage<Item> {
  items: Item[];
  paging: { count: number; total: number; page: number; pages: number };
}

/** The older kind of paging, by `count` and `page`. */
export function numberedPage<Item>(all: readonly Item[], args: Args, size: number, most: number): NumberedPage<Item> {
  const count = Math.min(Math.max(1, Math.trunc(args.number("count") || size)), most);
  const page = Math.max(1, Math.trunc(args.number("page") ?? 1));
  const paging = { count, total: all.length, page, pages: Math.ceil(all.length / count) };
  return { items: all.slice((page - 1) * count, page * count), paging };
}
