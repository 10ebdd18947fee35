export interface Page<Item> {
  items: Item[];
  hasPrevious: boolean;
  hasNext: boolean;
}

export function pageAt<Item>(items: readonly Item[], offset: number, size: number): Page<Item> {
  return { items: items.slice(offset, offset + size), hasPrevious: offset > 0, hasNext: offset + size < items.length };
}

export interface Window {
  size: number;
  /** The key of the item that the page follows. */
  after?: string | null;
  /** The key of the item that the page precedes. */
  before?: string | null;
  /** Takes the last items of the range and not the first. By default, true when only `before` is given. */
  fromEnd?: boolean;
}

/**
 * Pages by the key of an item, which stays right when others come and go. A cursor is looked for in all of `items`,
 * before `matches` is applied, since an agent often changes an item so that it leaves the list it is paging through.
 * Undefined if a cursor names no item.
 */
export function pageBetween<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  { size, after, before, fromEnd = Boolean(before) && !after }: Window,
  matches: (item: Item) => boolean = () => true,
): Page<Item> | undefined {
  const start = after ? items.findIndex((item) => keyOf(item) === after) + 1 : 0;
  const end = before ? items.findIndex((item) => keyOf(item) === before) : items.length;
  if ((after && start === 0) || end < 0) return undefined;
  const range = items.slice(start, end).filter(matches);
  const more = range.length > size;
  return fromEnd
    ? { items: range.slice(more ? range.length - size : 0), hasPrevious: more, hasNext: Boolean(before) }
    : { items: range.slice(0, size), hasPrevious: Boolean(after), hasNext: more };
}

const CURSOR_MARK = "cursor:";

export function encodeCursor(position: string | number): string {
  return Buffer.from(`${CURSOR_MARK}${position}`).toString("base64url");
}

/** Undefined for text that `encodeCursor` did not give. */
export function decodeCursor(cursor: string): string | undefined {
  const text = Buffer.from(cursor, "base64url").toString("utf8");
  return text.startsWith(CURSOR_MARK) ? text.slice(CURSOR_MARK.length) : undefined;
}
