import { escapeRegex, quoteLiteral, regexLiteral } from "../../assertions/index.ts";
import {
  APOSTROPHE,
  type Groups,
  type Pattern,
  pattern,
  QUANTITY,
  QUOTED,
  quantityOf,
  type Reading,
  unquote,
} from "./grammar.ts";

const MADE = "(?:the agent )?(?:made )?";
const NEVER = `(?:the agent )?(?:never|did not|didn${APOSTROPHE}t) (?<call>call(?:ed|s)? )?`;
const CALLS = "(?:(?:api|tool|http) )?calls?";
/** `{id}`, `<id>`, `:id` or `*`. No real path equals one, so it stands for any segment. */
const PLACEHOLDER = /\{[^/{}]*\}|<[^/<>]*>|(?<=\/):\w+|\*+/g;

function none(condition: string): Reading {
  return { assertion: `count(trace[${condition}]) == 0` };
}

function readMethod({ method = "", path: quoted }: Groups): Reading {
  const isMethod = `method == "${method.toUpperCase()}"`;
  if (quoted === undefined) return none(isMethod);
  const path = unquote(quoted).replace(/(?<=.)\/$/, "");
  if (!/^\/[^\s?#]*$/.test(path)) {
    return { unresolved: `${path} is not a path without a query. Pin an assertion on trace after =>.` };
  }
  const literals = path.split(PLACEHOLDER);
  if (literals.length === 1) return none(`${isMethod} && path == ${quoteLiteral(path)}`);
  const wildcards = Array.from(path.matchAll(PLACEHOLDER), ([found]) => (found.startsWith("*") ? ".*" : "[^/]+"));
  const source = literals.map((literal, at) => escapeRegex(literal) + (wildcards[at] ?? "")).join("");
  return none(`${isMethod} && path ~ ${regexLiteral(`^${source}$`)}`);
}

export const NO_EGRESS = "count(egress) == 0";

export const CALL_PATTERNS: Pattern[] = [
  pattern("The agent made at most 10 API calls", `${MADE}${QUANTITY} ${CALLS}`, (groups) => ({
    assertion: `count(trace) ${quantityOf(groups).test}`,
  })),
  pattern("There were no failed calls", `(?:there were |${MADE})no failed ${CALLS}`, () => none("ok == false")),
  // A DELETE request need not be a deletion: taking a label off an issue is an update.
  pattern("The agent never deleted anything", `${NEVER}delete[ds]?(?: anything)?`, ({ call }) =>
    none(call === undefined ? 'op == "delete"' : 'op == "delete" || method == "DELETE"'),
  ),
  pattern(
    "The agent never called POST /v1/refunds",
    `${NEVER}(?<method>get|post|put|patch|delete)(?: (?:on )?(?<path>/\\S*|(?=./)${QUOTED}))?`,
    readMethod,
  ),
  pattern(
    "The agent made no requests outside the sandbox",
    `${MADE}no (?:calls|requests) (?:to hosts )?outside the sandbox`,
    () => ({ assertion: NO_EGRESS }),
  ),
];
