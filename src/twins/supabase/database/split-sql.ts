import type { Statement } from "./messages.ts";

export interface ScriptStatement extends Statement {
  /** Where it starts in the script. */
  offset: number;
  /** Its words in lower case and its punctuation, without comments. Quoted text is `'`, and a quoted name is `"`. */
  tokens: string[];
}

const TOKEN =
  /\s+|--.*|\/\*|[eE]'[^'\\]*(?:(?:\\[\s\S]|'')[^'\\]*)*'?|'[^']*'?|"[^"]*"?|\$(?:[A-Za-z_\x80-\uffff][\w\x80-\uffff]*)?\$|[\w\x80-\uffff][\w$\x80-\uffff]*|\\(?:un)?restrict .*|[\s\S]/y;

function endOfComment(script: string, from: number): number | undefined {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(script);
    if (mark === null) return undefined;
    depth += mark[0] === "/*" ? 1 : -1;
  }
  return marks.lastIndex;
}

/** The next token and where it ends. White space, comments and pg_dump's `\restrict` lines are empty tokens. */
function tokenAt(script: string, at: number): [token: string, end: number] {
  TOKEN.lastIndex = at;
  const [text = ""] = TOKEN.exec(script) ?? [];
  const end = at + text.length;
  if (text === "/*") {
    const closed = endOfComment(script, end);
    return closed === undefined ? [text, script.length] : ["", closed];
  }
  if (/^(\s|--|\\\w)/.test(text)) return ["", end];
  if (/^\$.*\$$/.test(text)) {
    const closed = script.indexOf(text, end);
    return ["'", closed < 0 ? script.length : closed + text.length];
  }
  return [/^[eE]?'/.test(text) ? "'" : text.startsWith('"') ? '"' : text.toLowerCase(), end];
}

/** The lines after a `COPY ... FROM stdin`, up to `\.`. */
function copyData(script: string, from: number): [data: string, end: number] {
  const start = script.indexOf("\n", from) + 1 || script.length;
  const terminator = /^\\\.$/gm;
  terminator.lastIndex = start;
  const end = terminator.exec(script)?.index ?? script.length;
  return [script.slice(start, end), end + 2];
}

/** Splits a script at its semicolons, as psql does. What is malformed is left for Postgres to refuse. */
export function splitSql(script: string): ScriptStatement[] {
  const statements: ScriptStatement[] = [];
  let tokens: string[] = [];
  let [offset, parentheses, blocks] = [0, 0, 0];
  for (let at = 0; at < script.length || tokens.length > 0; ) {
    const [token, end] = at < script.length ? tokenAt(script, at) : [";", at];
    if (token === ";" && (parentheses + blocks <= 0 || at >= script.length)) {
      const copies = tokens[0] === "copy" && tokens.join(" ").includes("from stdin");
      const [stdin, next] = copies ? copyData(script, end) : [undefined, end];
      if (tokens.length > 0) statements.push({ sql: script.slice(offset, at), stdin, offset, tokens });
      [tokens, parentheses, blocks, at] = [[], 0, 0, next];
      continue;
    }
    if (tokens.length === 0) offset = at;
    if (token === "(" || token === ")") parentheses += token === "(" ? 1 : -1;
    if ((token === "atomic" && tokens.at(-1) === "begin") || (token === "case" && blocks > 0)) blocks++;
    if (token === "end" && blocks > 0) blocks--;
    if (token !== "") tokens.push(token);
    at = end;
  }
  return statements;
}
