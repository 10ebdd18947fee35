import { changesIn, type FileChange } from "./changes.ts";
import { editsBetween, grouped, splitLines } from "./lines.ts";
import { blobAt, type Commit, type Git, isBinary, subjectOf } from "./objects.ts";
import { type Entry, typeOf } from "./trees.ts";

/** A line of a patch, with its numbers in the old and the new file. A header has neither. */
export interface PatchLine {
  text: string;
  left?: number;
  right?: number;
}

export interface FileDiff extends FileChange {
  binary: boolean;
  lines: PatchLine[];
  additions: number;
  deletions: number;
}

const CONTEXT = 3;

export function contentOf(git: Git, entry: Entry | undefined): Buffer {
  if (entry === undefined) return Buffer.alloc(0);
  return typeOf(entry) === "blob" ? blobAt(git, entry.sha) : Buffer.from(`Subproject commit ${entry.sha}\n`);
}

function range(start: number, count: number): string {
  return count === 1 ? `${start + 1}` : `${count === 0 ? start : start + 1},${count}`;
}

function patchLines(before: readonly string[], after: readonly string[]): PatchLine[] {
  const patch: PatchLine[] = [];
  let [left, right] = [0, 0];
  const add = (sign: string, lines: readonly string[]): void => {
    for (const line of lines) {
      const numbers = { left: sign === "+" ? undefined : ++left, right: sign === "-" ? undefined : ++right };
      patch.push({ text: sign + line.replace(/\n$/, ""), ...numbers });
      if (!line.endsWith("\n")) patch.push({ text: "\\ No newline at end of file" });
    }
  };
  for (const { start, end, edits } of grouped(editsBetween(before, after), 2 * CONTEXT)) {
    const oldStart = Math.max(0, start - CONTEXT);
    const newStart = oldStart + right - left;
    const header = { text: "" };
    [left, right] = [oldStart, newStart];
    patch.push(header);
    for (const edit of edits) {
      add(" ", before.slice(left, edit.start));
      add("-", before.slice(edit.start, edit.end));
      add("+", edit.lines);
    }
    add(" ", before.slice(end, end + CONTEXT));
    const section = before.findLast((line, at) => at < oldStart && /^[A-Za-z_$]/.test(line))?.slice(0, 80) ?? "";
    header.text =
      `@@ -${range(oldStart, left - oldStart)} +${range(newStart, right - newStart)} @@ ${section}`.trimEnd();
  }
  return patch;
}

export function diffOf(git: Git, change: FileChange): FileDiff {
  const [before, after] = [contentOf(git, change.before), contentOf(git, change.after)];
  const binary = isBinary(before) || isBinary(after);
  const lines = binary ? [] : patchLines(splitLines(before.toString("utf8")), splitLines(after.toString("utf8")));
  const count = (sign: string): number => lines.filter(({ text }) => text.startsWith(sign)).length;
  return { ...change, binary, lines, additions: count("+"), deletions: count("-") };
}

export function totalsOf(diffs: readonly FileDiff[]): { additions: number; deletions: number } {
  const sum = (field: "additions" | "deletions"): number => diffs.reduce((total, diff) => total + diff[field], 0);
  return { additions: sum("additions"), deletions: sum("deletions") };
}

export function textOf(lines: readonly PatchLine[]): string {
  return lines.map(({ text }) => text).join("\n");
}

function fileHeader({ path, before, after, binary, lines }: FileDiff): string[] {
  const header = [`diff --git a/${before?.path ?? path} b/${path}`];
  if (!before) header.push(`new file mode ${after?.mode}`);
  else if (!after) header.push(`deleted file mode ${before.mode}`);
  else if (before.mode !== after.mode) header.push(`old mode ${before.mode}`, `new mode ${after.mode}`);
  if (before && before.path !== path) header.push(`rename from ${before.path}`, `rename to ${path}`);
  if (before?.sha === after?.sha) return header;
  const short = (entry: Entry | undefined): string => entry?.sha.slice(0, 7) ?? "0000000";
  header.push(`index ${short(before)}..${short(after)}${before?.mode === after?.mode ? ` ${after?.mode}` : ""}`);
  const [from, to] = [before ? `a/${before.path}` : "/dev/null", after ? `b/${path}` : "/dev/null"];
  if (binary) return [...header, `Binary files ${from} and ${to} differ`];
  return lines.length === 0 ? header : [...header, `--- ${from}`, `+++ ${to}`, textOf(lines)];
}

/** As `git diff` prints it. */
export function unifiedDiff(git: Git, changes: readonly FileChange[]): string {
  return changes.map((change) => `${fileHeader(diffOf(git, change)).join("\n")}\n`).join("");
}

/** As `git format-patch` prints them, less the table of statistics. */
export function mailPatches(git: Git, commits: readonly Commit[]): string {
  const plain = commits.filter(({ parents }) => parents.length < 2);
  const mails = plain.map((commit, at) => {
    const { sha, author, message } = commit;
    const subject = subjectOf(commit);
    return [
      `From ${sha} Mon Sep 17 00:00:00 2001`,
      `From: ${author.name} <${author.email}>`,
      `Date: ${new Date(author.time * 1000).toUTCString().replace("GMT", "+0000")}`,
      `Subject: [PATCH${plain.length > 1 ? ` ${at + 1}/${plain.length}` : ""}] ${subject}`,
      "",
      `${`${message.slice(subject.length)}\n`.trimStart()}---`,
      "",
      unifiedDiff(git, changesIn(git, commit)),
    ].join("\n");
  });
  return mails.join("\n");
}
