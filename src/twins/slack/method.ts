import type { Op } from "../../record/trace.ts";
import { json } from "../kit/reply.ts";
import type { Route, Session } from "../kit/route.ts";
import { requireScope } from "./access.ts";
import { Args } from "./args.ts";
import type { Slack } from "./entities.ts";
import { explained } from "./errors.ts";

export type Call = Session<Slack>;

interface MethodRules {
  op: Op;
  /** The scope that it needs, unless that depends on the conversation. */
  scope?: string;
  /** Slack takes no bot token for it. */
  userOnly?: boolean;
  auth?: boolean;
}

/** Returns the reply's fields besides `ok`. */
type Handler = (call: Call, args: Args) => object | undefined;

/** Gives a function that declares the Web API's methods on one resource. */
export function methodsOn(resource: string): (name: string, rules: MethodRules, handle: Handler) => Route<Slack> {
  return (name, { op, scope, userOnly, auth }, handle) => ({
    route: `GET|POST /api/${name}`,
    operation: name,
    op,
    resource,
    auth,
    handle(call) {
      const { actor, request } = call;
      if (userOnly && actor.token === "bot") {
        throw explained("not_allowed_token_type", [`${name} needs a user token, such as the one in SLACK_USER_TOKEN`]);
      }
      if (scope !== undefined) requireScope(actor, scope);
      const headers = actor.scopes === null ? undefined : { "x-oauth-scopes": actor.scopes.join(",") };
      return json({ ok: true, ...handle(call, Args.of(request)) }, 200, headers);
    },
  });
}
