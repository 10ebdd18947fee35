// How a twin declares which of the vendor's operations a tool, a GraphQL field or a route amounts to.
import { type JsonObject, ownField } from "../../record/json.ts";
import type { Runtime, Shape } from "./definition.ts";
import type { Incoming } from "./incoming.ts";
import type { Endpoint, Route } from "./route.ts";
import type { Params } from "./router.ts";

/** Values for a route's parameters. A list holds several targets or spellings, and null is one that is not known. */
export type Target = Readonly<Record<string, unknown>>;

/** A call, before anything has checked its arguments. */
export interface Attempt<S extends Shape> extends Pick<Runtime<S>, "state" | "live"> {
  request: Incoming;
  /** A tool's or a GraphQL field's arguments, or a request's body. */
  readonly args: JsonObject;
  /** The parameters in a request's path. */
  params: Params;
}

/** One of the vendor's operations, by its name. */
export type Act = string | { operation: string; at?: Target; unsure?: boolean; deletes?: boolean };

export interface Meaning<S extends Shape> {
  /** The operations that it stands for. A guard that names it covers them too. Empty if there is no other way to it. */
  means?: readonly string[];
  /** It stands for only the calls of those operations whose arguments pass this test. */
  only?(args: JsonObject): unknown;
  /** What this call amounts to; by default all of `means`. False and undefined are left out. */
  acts?(attempt: Attempt<S>): readonly (Act | false | undefined)[];
  /** What else it amounts to, where that shows only once it has run or been refused. What this writes is undone. */
  effects?(attempt: Attempt<S>, seq: number): readonly Act[];
}

/** By name. A string is the one operation that it stands for. */
export type Meanings<S extends Shape> = Readonly<Record<string, string | Meaning<S>>>;

/** The other ways to a twin's operations. */
export interface Equivalents<S extends Shape> {
  /** A tool that is left out amounts to the routes that it runs with `session.call`, and may be any if it runs none. */
  tools?: Meanings<S>;
  /** GraphQL's top-level fields. */
  fields?: Meanings<S>;
  /** Routes that amount to other operations besides their own. */
  routes?: Meanings<S>;
  /** The parameters that a tool's or a field's arguments stand for; by default the arguments of the same names. */
  target?(attempt: Attempt<S>): Target;
  /** Adds the other ways to write the same target, such as a former name. */
  spellings?(target: Target, state: Runtime<S>["state"]): Target;
  /** The one form of a path that has several. It is given routes, and paths as users write them. */
  path?(path: string): string;
  /** The one method of a route that takes several. */
  method?(route: Route<S> | Endpoint<S>): string | undefined;
}

/** Where a request was routed, if anywhere. */
export interface Routed<S extends Shape> {
  target?: Route<S> | Endpoint<S>;
  params: Params;
}

export function meaningIn<S extends Shape>(meanings: Meanings<S> | undefined, name: string): Meaning<S> | undefined {
  const found = meanings && ownField(meanings, name);
  return typeof found === "string" ? { means: [found] } : found;
}

/** For a tool whose `argument` chooses among operations. */
export function chosenBy<S extends Shape>(argument: string, choices: Record<string, string>): Meaning<S> {
  return { means: Object.values(choices), acts: ({ args }) => [ownField(choices, String(args[argument]))] };
}

/** `METHOD /path`, the same for every address of one operation. */
export function canonicalRoute<S extends Shape>(
  equivalents: Equivalents<S>,
  route: Route<S> | Endpoint<S> | undefined,
  method: string,
  path = route?.route.split(" ")[1] ?? "",
): string {
  const own = route && equivalents.method?.(route);
  return `${own ?? (method === "HEAD" ? "GET" : method)} ${equivalents.path?.(path) ?? path}`;
}
