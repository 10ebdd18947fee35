import { createRequire } from "node:module";
import { type Context, createContext, Script } from "node:vm";
import { InputError, systemCode } from "../errors.ts";
import { allNodes, type Group, parsePattern, type RegexNode } from "./python-regex/parse.ts";
import { showPattern } from "./python-regex/reader.ts";
import { fitsRe2, type TextTraits, translate } from "./python-regex/translate.ts";

/** A user's regular expression. It cannot hang: `test` runs in linear time or throws at a time limit. */
export interface UserRegex {
  /** True if the pattern is found anywhere in the text. */
  test(text: string): boolean;
}

const TIME_LIMIT_MS = 2000;
const CACHED_PATTERNS = 1000;
/** A pattern with no repeat and no more choices than this backtracks so little that it needs no guard. */
const FEW_CHOICES = 6;
const WIDE_CHARACTER = /(?!\p{ASCII})[\p{L}\p{N}\p{White_Space}]/u;

const compiled = new Map<string, UserRegex>();
let timer: { script: Script; context: Context } | undefined;

/** Compiles a pattern in Python's dialect. `flags` holds any of `imsx`. Throws an InputError if it is invalid. */
export function compileRegex(source: string, flags = "", timeLimitMs = TIME_LIMIT_MS): UserRegex {
  const key = `${timeLimitMs}/${flags}/${source}`;
  const known = compiled.get(key);
  if (known !== undefined) return known;
  if (compiled.size >= CACHED_PATTERNS) compiled.clear();
  const regex = compile(source, flags, timeLimitMs);
  compiled.set(key, regex);
  return regex;
}

function compile(source: string, flags: string, timeLimitMs: number): UserRegex {
  const pattern = parsePattern(source, flags);
  const nodes = allNodes(pattern);
  const nativeFlags = needsCaseFlag(source, nodes) ? "iu" : "u";
  const choices = nodes.reduce((sum, node) => sum + (node.kind === "group" ? node.branches.length - 1 : 0), 0);
  const harmless = choices <= FEW_CHOICES && nodes.every(({ kind }) => kind !== "repeat" && kind !== "reference");

  function engineFor(traits: TextTraits): UserRegex {
    const linear = harmless ? undefined : linearEngine(pattern, traits);
    if (linear !== undefined) return linear;
    const native = new RegExp(translate(pattern, "native", traits), nativeFlags);
    return harmless ? native : { test: (text) => testInTime(native, text, timeLimitMs) };
  }

  const engines: UserRegex[] = [];
  return {
    test(text: string): boolean {
      const traits = { wide: WIDE_CHARACTER.test(text), endsWithNewline: text.endsWith("\n") };
      const slot = Number(traits.wide) * 2 + Number(traits.endsWithNewline);
      try {
        engines[slot] ??= engineFor(traits);
        return engines[slot].test(text);
      } catch (cause) {
        if (systemCode(cause) === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
          const message = `${showPattern(source)} ran for more than ${timeLimitMs / 1000} seconds, which is the limit.`;
          throw new InputError(message, { cause, hint: "Avoid a repeat inside a repeat." });
        }
        throw new InputError(`${showPattern(source)} could not be run on this text.`, { cause, hint: "Simplify it." });
      }
    },
  };
}

/** Sets spell out their own cases. A backreference can only ignore case by a flag on the whole expression. */
function needsCaseFlag(source: string, nodes: RegexNode[]): boolean {
  if (!nodes.some((node) => node.kind === "reference" && node.ignoreCase)) return false;
  if (nodes.every((node) => !("ignoreCase" in node) || node.ignoreCase)) return true;
  const message = `${showPattern(source)} ignores case in a backreference but not everywhere, which is not supported.`;
  throw new InputError(message, { hint: "Put the i flag on the whole pattern." });
}

function linearEngine(pattern: Group, traits: TextTraits): UserRegex | undefined {
  if (!fitsRe2(pattern, traits)) return undefined;
  // Loaded here, and synchronously, so that checking a pattern or matching a plain one never pays for it.
  const { RE2JS, RE2JSSyntaxException }: typeof import("re2js") = createRequire(import.meta.url)("re2js");
  try {
    return RE2JS.compile(translate(pattern, "re2", traits));
  } catch (error) {
    // RE2 refuses more than 1,000 repeats, which Python allows.
    if (error instanceof RE2JSSyntaxException) return undefined;
    throw error;
  }
}

function testInTime(regex: RegExp, text: string, timeout: number): boolean {
  timer ??= { script: new Script("regex.test(text)"), context: createContext() };
  Object.assign(timer.context, { regex, text });
  return timer.script.runInContext(timer.context, { timeout }) === true;
}
