import type { DecimalMark } from "../data/csv-cells.ts";
import type { Arithmetic } from "../data/number.ts";
import type { Value } from "../data/value.ts";

export type Comparison = "equal" | "above" | "below" | "at least" | "at most" | "contain" | "match" | "one of";

export type Expression =
  | { kind: "literal"; value: Value }
  | { kind: "name"; name: string }
  /** A quoted name is always a field, and never `count`, `sum` or the like. */
  | { kind: "field"; name: string; quoted: boolean; owner: Expression }
  | { kind: "list"; items: Expression[] }
  | { kind: "record"; fields: [name: string, value: Expression][] }
  | { kind: "arithmetic"; first: Expression; rest: [Arithmetic, Expression][] }
  | { kind: "and" | "or"; operands: Expression[] }
  | { kind: "not" | "present"; operand: Expression }
  | { kind: "compare"; comparison: Comparison; left: Expression; right: Expression }
  /** A `bare` body never says `item`, so its names are the item's fields before they are variables. */
  | { kind: "filter" | "map"; list: Expression; body: Expression; bare: boolean };

export type Action =
  | { kind: "set"; name: string; path: string[]; value: Expression }
  | { kind: "read"; format: "json" | "csv"; path: Expression; mark?: DecimalMark; name: string }
  | { kind: "write" | "append" | "export"; value: Expression; path: Expression; format?: "json" | "csv" }
  | { kind: "request"; url: Expression; body?: Expression; name?: string }
  /** A `must` has the subject that it is about, and a `Require` may have its own message. */
  | { kind: "validate"; condition: Expression; subject?: Expression; message?: Expression; rule: string }
  | { kind: "print" | "respond" | "fail"; value: Expression }
  | { kind: "checkpoint"; prompt: Expression; savedAs?: string }
  | { kind: "if"; condition: Expression; body: Statement[]; otherwise?: Statement[] }
  | { kind: "try"; body: Statement[]; otherwise?: Statement[] }
  | { kind: "for"; name: string; list: Expression; body: Statement[] };

export type Statement = Action & { line: number };

/** A header whose value is `prefix` and then the variable's. */
export interface Credential {
  header: string;
  prefix: string;
  variable: string;
}

/** What a grant leaves out, it does not limit. */
export type Grant =
  { kind: "read" | "write"; folder?: string } | { kind: "http"; host?: string; port?: number; credential?: Credential };

export interface Flow {
  statements: Statement[];
  grants: Grant[];
  /** The names that it uses and never sets, each with the first line that needs it. */
  inputs: Map<string, number>;
}

/** The variable that holds the failure's message under the `Otherwise:` of a `Try:`. */
export const ERROR_NAME = "error";

/** Each statement and all that are nested in it, in the order of their lines. */
export function flatten(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((statement) => [
    statement,
    ...("body" in statement && Array.isArray(statement.body) ? flatten(statement.body) : []),
    ...("otherwise" in statement ? flatten(statement.otherwise ?? []) : []),
  ]);
}
