import { diffArrays } from "diff/lib/diff/array.js";

/** Lines `start` up to `end` of the old text, counted from 0, become `lines`. */
export interface Edit {
  start: number;
  end: number;
  lines: string[];
}

/** The search is quadratic in this. Past it, the part that differs counts as replaced whole. */
const MOST_EDITS = 4000;

/** Each keeps its line end, so that a missing one at the end of the text is a difference. */
export function splitLines(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

export function editsBetween(before: readonly string[], after: readonly string[]): Edit[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [olds, news] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  if (olds.length + news.length === 0) return [];
  const parts = olds.length > 0 && news.length > 0 ? diffArrays(olds, news, { maxEditLength: MOST_EDITS }) : undefined;
  if (parts === undefined) return [{ start: head, end: head + olds.length, lines: news }];

  const edits: Edit[] = [];
  let at = head;
  for (const { added, removed, value } of parts) {
    if ((added || removed) && edits.at(-1)?.end !== at) edits.push({ start: at, end: at, lines: [] });
    const edit = edits.at(-1);
    if (!added) at += value.length;
    if (edit && added) edit.lines = edit.lines.concat(value);
    if (edit && removed) edit.end = at;
  }
  return edits;
}

/** Splits edits, in order, into runs with at most `gap` untouched lines between neighbours. */
export function grouped(edits: readonly Edit[], gap: number): { start: number; end: number; edits: Edit[] }[] {
  const groups: ReturnType<typeof grouped> = [];
  for (const edit of edits) {
    const last = groups.at(-1);
    if (last === undefined || edit.start - last.end > gap) {
      groups.push({ start: edit.start, end: edit.end, edits: [edit] });
    } else {
      last.edits.push(edit);
      last.end = Math.max(last.end, edit.end);
    }
  }
  return groups;
}

function applied(base: readonly string[], start: number, end: number, edits: readonly Edit[]): string {
  let [text, at] = ["", start];
  for (const edit of edits) [text, at] = [text + base.slice(at, edit.start).join("") + edit.lines.join(""), edit.end];
  return text + base.slice(at, end).join("");
}

/** Undefined on a conflict. As in git, edits conflict when they overlap or touch and do not agree. */
export function mergeText(base: string, ours: string, theirs: string): string | undefined {
  const lines = splitLines(base);
  const ourEdits = new Set(editsBetween(lines, splitLines(ours)));
  const all = [...ourEdits, ...editsBetween(lines, splitLines(theirs))].sort((left, right) => left.start - right.start);
  const merged: Edit[] = [];
  for (const { start, end, edits } of grouped(all, 0)) {
    const sides = [true, false].map((isOurs) => edits.filter((edit) => ourEdits.has(edit) === isOurs));
    const versions = new Set(sides.filter((side) => side.length > 0).map((side) => applied(lines, start, end, side)));
    if (versions.size > 1) return undefined;
    merged.push({ start, end, lines: [...versions] });
  }
  return applied(lines, 0, lines.length, merged);
}
