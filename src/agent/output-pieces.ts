import { tryParseJson } from "../files/read-json.ts";
import { isJsonObject } from "../record/json.ts";
import { type Piece, piecesOfJson } from "./json-output.ts";

const EVENT_FIELD = /^(data|event|id|retry)?:/;
const FENCE = /^\s*(```|~~~)/;

const plain = (text: string): Piece => ({ kind: "text", text, strings: [] });

/** Server-sent events, as section 9.2.6 of the HTML standard reads them. Their texts are parts of one message. */
function piecesOfEvents(text: string): Piece[] {
  return text.split(/\r?\n\r?\n/).flatMap((block): Piece[] => {
    const data = [...block.matchAll(/^data: ?(.*)/gm)].map(([, line]) => line).join("\n");
    if (data === "" || data === "[DONE]") return [];
    const event = /^event: ?(.*)/m.exec(block)?.[1];
    const parsed = tryParseJson(data);
    const fields = isJsonObject(parsed) ? parsed : { text: typeof parsed === "string" ? parsed : data };
    const part = fields.token ?? fields.chunk;
    const named = { ...(event !== undefined && { event }), ...(typeof part === "string" && { text: part }), ...fields };
    return piecesOfJson(named, data).map((piece) =>
      piece.kind === "answer" && !piece.isCertain ? { kind: "delta", text: piece.text } : piece,
    );
  });
}

function piecesOfLines(lines: string[]): Piece[] {
  const pieces: Piece[] = [];
  let isFenced = false;
  let closing = -1;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (FENCE.test(line)) isFenced = !isFenced;
    let last = at;
    // A pretty-printed object ends at the next brace in the first column. No line is searched twice.
    if (!isFenced && line.trimEnd() === "{" && at > closing) {
      for (closing = at; closing < lines.length && !lines[closing]?.startsWith("}"); ) closing++;
      last = closing;
    }
    const source = last === at ? line : lines.slice(at, last + 1).join("\n");
    const trimmed = source.trim();
    const value = !isFenced && trimmed.startsWith("{") && trimmed.endsWith("}") ? tryParseJson(trimmed) : undefined;
    if (value === undefined) {
      pieces.push(plain(line));
      continue;
    }
    // After "The log says:", a record is quoted to the user.
    const isQuoted = lines[at - 1]?.trimEnd().endsWith(":");
    for (const piece of piecesOfJson(value, source)) {
      pieces.push(isQuoted && (piece.kind === "log" || piece.kind === "step") ? { ...piece, kind: "status" } : piece);
    }
    at = last;
  }
  return pieces;
}

/** Joins each run of fragments into the message that it spells. A tool call or a whole message ends a run. */
function joinDeltas(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  let message: { text: string } | undefined;
  for (const piece of pieces) {
    if (piece.kind !== "delta") {
      if (piece.kind === "step" || piece.kind === "answer") message = undefined;
      joined.push(piece);
    } else if (message !== undefined) {
      message.text += piece.text;
    } else if (piece.text !== "") {
      const begun: Piece = { kind: "answer", text: piece.text, isCertain: true, isJoined: true, strings: [] };
      message = begun;
      joined.push(begun);
    }
  }
  return joined;
}

/** Splits trimmed output into plain lines and JSON values, in order. No piece of the result is a `delta`. */
export function piecesOf(text: string): Piece[] {
  const whole = tryParseJson(text);
  if (whole !== undefined) return joinDeltas(piecesOfJson(whole, text));
  const lines = text.split("\n");
  const isEventStream =
    /^data:/m.test(text) &&
    /\n\r?\n|^data: ?\{/m.test(text) &&
    lines.every((line) => line.trim() === "" || EVENT_FIELD.test(line));
  return joinDeltas(isEventStream ? piecesOfEvents(text) : piecesOfLines(lines));
}
