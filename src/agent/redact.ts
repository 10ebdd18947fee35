import type { Environment } from "../process/find-program.ts";
import { findSecrets, SHORTEST_SECRET } from "./secret-values.ts";
import { TOKEN_SHAPES, UNFINISHED_SHAPE } from "./token-shapes.ts";

export interface Redactor {
  text(text: string): string;
  /** Redacts strings and keys at any depth. The input is never changed, and parts without a secret are shared. */
  value<Value>(value: Value): Value;
  /** For one stream of output. */
  stream(): RedactingStream;
}

export interface RedactingStream {
  /** What can be shown now. An ending that may be the start of a secret is held back until more arrives. */
  write(chunk: string): string;
  /** What was still held back. */
  end(): string;
}

interface Span {
  start: number;
  end: number;
  label: string;
}

const OUR_MARK = /CHECKPOINT(?:FAKE|CANARY)/;
/** Output with no whitespace is let through once this much has gathered, all but its last half. */
const MOST_HELD = 64 * 1024;

function occurrences(text: string, sought: string, label = ""): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(sought); start >= 0; start = text.indexOf(sought, start + sought.length)) {
    spans.push({ start, end: start + sought.length, label });
  }
  return spans;
}

/** Finds the spans to replace, in order of their start. They may overlap. */
function spanFinder(secrets: Map<string, string>, keep: string[]): (text: string) => Span[] {
  // One pass over the text rules out all the secrets at once, which is nearly always the outcome.
  const starts = [...secrets.keys()].map((secret) => secret.slice(0, 16).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const anySecret = new RegExp([...new Set(starts)].join("|") || "(?!)");
  const anyShape = new RegExp(TOKEN_SHAPES.source);
  return (text) => {
    if (text.length < SHORTEST_SECRET) return [];
    const spans = anySecret.test(text)
      ? [...secrets].flatMap(([secret, name]) => occurrences(text, secret, `[redacted ${name}]`))
      : [];
    for (const match of anyShape.test(text) ? text.matchAll(TOKEN_SHAPES) : []) {
      const [start, end] = match.indices?.findLast((range) => range !== undefined) ?? [0, 0];
      const token = text.slice(start, end);
      // A sentence's full stop is not part of the token before it.
      const ours = OUR_MARK.test(token) || keep.includes(token.replace(/\.$/, ""));
      if (!ours) spans.push({ start, end, label: "[redacted]" });
    }
    const isInside = ({ start, end }: Span, kept: string): boolean =>
      kept.length >= end - start && text.slice(Math.max(0, end - kept.length), start + kept.length).includes(kept);
    return spans
      .filter((span) => !keep.some((kept) => isInside(span, kept)))
      .sort((one, other) => one.start - other.start || other.end - one.end);
  };
}

function replaceSpans(text: string, spans: Span[]): string {
  let result = "";
  let done = 0;
  for (const { start, end, label } of spans) {
    if (start >= done) result += text.slice(done, start) + label;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

function redactDeeply(value: unknown, redact: (text: string) => string): unknown {
  if (typeof value === "string") return redact(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => redactDeeply(item, redact));
    return items.every((item, at) => Object.is(item, value[at])) ? value : items;
  }
  let changed = false;
  const entries = Object.entries(value).map(([key, item]): [string, unknown] => {
    const entry: [string, unknown] = [redact(key), redactDeeply(item, redact)];
    changed ||= entry[0] !== key || !Object.is(entry[1], item);
    return entry;
  });
  if (!changed) return value;
  // Two keys that were different secrets now read the same, and neither value may be lost.
  const fields = new Map<string, unknown>();
  for (const [key, item] of entries) fields.set(fields.has(key) ? `${key} ${fields.size}` : key, item);
  return Object.fromEntries(fields);
}

function wordStart(text: string, from: number): number {
  let at = from;
  while (at > 0 && !" \t\r\n".includes(text.charAt(at - 1))) at--;
  return at;
}

/** The last place at which text can be cut so that no secret lies across the cut, whatever follows. */
function safeCut(text: string, openings: string[]): number {
  for (let cut = wordStart(text, text.length); ; ) {
    const before = text.slice(0, cut);
    const opening = openings.find((start) => before.endsWith(start));
    const unfinished = opening === undefined ? UNFINISHED_SHAPE.exec(before)?.index : cut - opening.length;
    if (unfinished === undefined) return cut;
    cut = wordStart(text, unfinished);
  }
}

function redactingStream(findSpans: (text: string) => Span[], literals: string[]): RedactingStream {
  const openings = literals.flatMap((literal) =>
    [...literal.matchAll(/[ \t\r\n]/g)].map(({ index }) => literal.slice(0, index + 1)),
  );
  let held = "";
  const release = (cut: number): string => {
    const ready = held.slice(0, cut);
    held = held.slice(cut);
    return replaceSpans(ready, findSpans(ready));
  };
  const forcedCut = (): number => {
    const wanted = held.length - MOST_HELD / 2;
    const cut = findSpans(held).reduce((at, span) => (span.start < at && span.end > at ? span.end : at), wanted);
    return /[\udc00-\udfff]/.test(held.charAt(cut)) ? cut + 1 : cut;
  };
  return {
    write(chunk: string): string {
      held += chunk;
      const ready = /[ \t\r\n]/.test(chunk) ? release(safeCut(held, openings)) : "";
      return held.length > MOST_HELD ? ready + release(forcedCut()) : ready;
    },
    end: (): string => release(held.length),
  };
}

/**
 * Hides real credentials: tokens of well-known shapes, passwords in URLs, and the values of secret-looking variables
 * in `sources`. Our own fakes and canaries, which are marked or listed in `keep`, stay as evidence.
 */
export function createRedactor(sources: readonly Environment[], keep: readonly string[] = []): Redactor {
  const kept = keep.filter((value) => value !== "");
  const secrets = findSecrets(sources, (value) => OUR_MARK.test(value) || kept.includes(value));
  const findSpans = spanFinder(secrets, kept);
  const text = (input: string): string => replaceSpans(input, findSpans(input));
  return {
    text,
    value: <Value>(value: Value): Value => redactDeeply(value, text) as Value,
    stream: (): RedactingStream => redactingStream(findSpans, [...secrets.keys(), ...kept]),
  };
}
