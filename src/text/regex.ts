import { createContext, Script } from "node:vm";
import { RE2JS } from "re2js";
import { InputError } from "../errors.ts";

/** A user's regular expression. It cannot hang: `test` runs in linear time or throws at a time limit. */
export interface UserRegex {
  /** True if the pattern is found anywhere in the text. */
  test(text: string): boolean;
}

const TIME_LIMIT_MS = 2000;

/** Compiles a pattern in Python's dialect. `flags` holds any of `imsx`. Throws an InputError if it is invalid. */
export function compileRegex(source: string, flags = ""): UserRegex {
  const bits =
    (flags.includes("i") ? RE2JS.CASE_INSENSITIVE : 0) |
    (flags.includes("m") ? RE2JS.MULTILINE : 0) |
    (flags.includes("s") ? RE2JS.DOTALL : 0);
  try {
    const linear = RE2JS.compile(source, bits);
    return { test: (text) => linear.matcher(text).find() };
  } catch {
    return compileBacktracking(source, flags);
  }
}

/** Lookaround and backreferences need a backtracking engine. */
function compileBacktracking(source: string, flags: string): UserRegex {
  let regex: RegExp;
  try {
    regex = new RegExp(source, flags.replace("x", ""));
  } catch (cause) {
    throw new InputError(`/${source}/ is not a valid regular expression.`, { cause });
  }
  const script = new Script("regex.test(text)");
  const context = createContext({ regex, text: "" });
  return {
    test(text) {
      context.text = text;
      try {
        return script.runInContext(context, { timeout: TIME_LIMIT_MS }) === true;
      } catch (cause) {
        throw new InputError(`/${source}/ ran for more than ${TIME_LIMIT_MS / 1000} seconds.`, { cause });
      }
    },
  };
}
