import { JsonText, json, type Reply } from "../../kit/reply.ts";
import { compareValues } from "../domain/issue-lists.ts";
import type { Call } from "./operation.ts";

export interface Listing {
  /** Reads the list from its end, which spares a reversed copy. */
  direction?: "asc" | "desc";
  /** Puts the page into an envelope. */
  wrap?(items: unknown[]): unknown;
}

function positive(text: string | null, fallback: number): number {
  const value = Number.parseInt(text ?? "", 10);
  return value > 0 ? value : fallback;
}

export function pageSizeOf({ request }: Call, fallback = 30): number {
  return Math.min(positive(request.query.get("per_page"), fallback), 100);
}

function linksOf({ request }: Call, page: number, last: number): string {
  const links = [
    ["prev", page - 1, page > 1],
    ["next", page + 1, page < last],
    ["last", last, page !== last],
    ["first", 1, page > 1],
  ] as const;
  const query = new URLSearchParams(request.query);
  query.delete("page");
  const start = `${request.origin}${request.path}?${query}${query.size > 0 ? "&" : ""}page=`;
  return links.flatMap(([name, to, applies]) => (applies ? `<${start}${to}>; rel="${name}"` : [])).join(", ");
}

/** Renders the page that was asked for, and no other row. */
export function paged<Row>(
  call: Call,
  rows: readonly Row[],
  render: (call: Call, row: Row) => unknown,
  { direction = "asc", wrap }: Listing = {},
): Reply {
  const size = pageSizeOf(call);
  const page = positive(call.request.query.get("page"), 1);
  const [from, to] = [(page - 1) * size, page * size];
  const fromEnd = (count: number): number => Math.max(0, rows.length - count);
  const shown = direction === "asc" ? rows.slice(from, to) : rows.slice(fromEnd(to), fromEnd(from)).reverse();
  const items = shown.map((row) => render(call, row));
  const link = linksOf(call, page, Math.max(1, Math.ceil(rows.length / size)));
  return json(wrap ? wrap(items) : items, 200, link === "" ? undefined : { link });
}

/** As `paged`, for the lists that agents read most. Each row is written once, until anything changes. */
export function pagedOnce<Row extends object>(
  render: (call: Call, row: Row) => unknown,
): (call: Call, rows: readonly Row[], direction: Listing["direction"]) => Reply {
  const caches = new WeakMap<Call["state"], { validFor: string; texts: Map<Row, string> }>();
  return (call, rows, direction) => {
    const validFor = `${call.revision} ${call.request.origin} ${call.actor.login}`;
    const known = caches.get(call.state);
    const { texts } = known?.validFor === validFor ? known : { texts: new Map<Row, string>() };
    caches.set(call.state, { validFor, texts });
    const textOf = (_: Call, row: Row): string => {
      const text = texts.get(row) ?? JSON.stringify(render(call, row));
      texts.set(row, text);
      return text;
    };
    return paged(call, rows, textOf, { direction, wrap: (items) => new JsonText(`[${items.join(",")}]`) });
  };
}

/** For lists that come as `{total_count, NAME: [...]}`. */
export function counted(name: string, rows: readonly unknown[], direction?: Listing["direction"]): Listing {
  return { direction, wrap: (items) => ({ total_count: rows.length, [name]: items }) };
}

export function sortedBy<Row>(rows: readonly Row[], rank: (row: Row) => string | number): Row[] {
  const ranked = rows.map((row) => ({ row, rank: rank(row) }));
  return ranked.sort((left, right) => compareValues(left.rank, right.rank)).map(({ row }) => row);
}
