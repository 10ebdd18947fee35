import type { TwinChange } from "../../evidence/blame.ts";
import { type Json, type JsonObject, jsonEqual, ownField } from "../../record/json.ts";
import { clip } from "../../text/words.ts";
import { diffLines, diffWords, type LineDiff, type Span } from "../text-diff.ts";

/** A side is null where the record did not exist. */
export interface FieldDiff {
  name: string;
  before: Span[] | null;
  after: Span[] | null;
}

export interface ItemDiff {
  fields: FieldDiff[];
  /** For a workspace file, its content. */
  file: LineDiff | null;
  /** Some of it was left out, and asking for it alone gives more. */
  partial: boolean;
}

export interface ChangeName extends Pick<TwinChange, "twin" | "collection" | "key" | "kind" | "calls"> {
  /** What a person would know the record by, such as its title. */
  label: string;
}

export interface ChangeView extends ChangeName, ItemDiff {
  /** In the run's list of changes, from 0. */
  place: number;
}

export interface Room {
  fields: number;
  characters: number;
  lines: number;
}

export const IN_A_LIST: Room = { fields: 8, characters: 600, lines: 60 };
export const ALONE: Room = { fields: 500, characters: 50_000, lines: 5000 };

const TELLING_FIELDS = ["title", "subject", "summary", "name", "text", "email", "content", "body", "description"];
/** They follow from a file's content. */
const MEASURES = ["path", "content", "size", "lines", "digest"];
const MOST_CALLS = 20;

function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

function isBlank(value: Json | undefined): boolean {
  return ["", "null", "[]", "{}", "false", "0"].includes(textOf(value));
}

function isFile({ twin, collection }: TwinChange): boolean {
  return twin === "workspace" && collection === "files";
}

export function nameOf(change: TwinChange): ChangeName {
  const { twin, collection, key, kind, calls, before, after } = change;
  const item = after ?? before ?? {};
  const telling = isFile(change) ? undefined : TELLING_FIELDS.find((name) => !isBlank(item[name]));
  const label = telling === undefined ? "" : clip(textOf(item[telling]), 120);
  return { twin, collection, key: clip(key, 300), kind, calls: calls.slice(0, MOST_CALLS), label };
}

function fieldDiff(name: string, before: JsonObject | null, after: JsonObject | null, most: number): FieldDiff {
  const [old, current] = [before, after].map((item) => (item === null ? null : textOf(ownField(item, name))));
  if (typeof old === "string" && typeof current === "string") return { name, ...diffWords(old, current, most) };
  const whole = (text?: string | null): Span[] | null =>
    typeof text === "string" ? [{ text: clip(text, most), marked: false }] : null;
  return { name, before: whole(old), after: whole(current) };
}

/** What the agent wrote comes before what the vendor added, and empty fields of a whole record come last. */
function rankOf(name: string, item: JsonObject, isWhole: boolean): number {
  if (isWhole && isBlank(ownField(item, name))) return 3;
  if (TELLING_FIELDS.includes(name)) return 0;
  return /(^|_)(id|url|at)$|[a-z](Id|Url|At)$/.test(name) ? 2 : 1;
}

/** `only` limits it to some fields. */
export function diffItems(change: TwinChange, room: Room, only?: readonly string[]): ItemDiff {
  const { before, after } = change;
  const isWhole = before === null || after === null;
  const item = { ...before, ...after };
  const isText = isFile(change) && [before, after].every((side) => !side?.binary && !side?.truncated);
  const names = (only ?? Object.keys(item))
    .filter((name) => isWhole || !jsonEqual(ownField(before, name), ownField(after, name)))
    .filter((name) => !(isFile(change) && name === "content"))
    .filter((name) => !(isText && (MEASURES.includes(name) || (isWhole && isBlank(item[name])))))
    .sort((a, b) => rankOf(a, item, isWhole) - rankOf(b, item, isWhole));
  const isSame = isText && before?.content === after?.content;
  // Only its line ends changed, which the content does not show.
  if (isSame && names.length === 0) names.push("size", "digest");
  const isWorthListing = (name: string): boolean => !isWhole || !(isBlank(item[name]) || item[name] === change.key);
  const shown = names.filter((name) => room === ALONE || isWorthListing(name)).slice(0, room.fields);
  const content = (side: JsonObject | null): string => textOf(side?.content ?? "");
  const file = isText && !isSame ? diffLines(content(before), content(after), room.lines) : null;
  const isLong = (name: string): boolean =>
    [before, after].some((side) => textOf(ownField(side ?? {}, name)).length > room.characters);
  return {
    fields: shown.map((name) => fieldDiff(name, before, after, room.characters)),
    file,
    partial: room !== ALONE && (shown.length < names.length || shown.some(isLong) || Boolean(file?.left_out)),
  };
}

export function changeView(change: TwinChange, place: number, room: Room): ChangeView {
  return { place, ...nameOf(change), ...diffItems(change, room) };
}
