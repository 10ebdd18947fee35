import type { RootField, RootFields } from "../../../kit/graphql/definition.ts";
import type { Issue, Pull } from "../../entities.ts";
import { type GitHubShape, issueKey } from "../../tables.ts";
import { rowAt } from "../nodes.ts";
import { accountSource, type Call } from "../sources.ts";

export type Mutations = RootFields<GitHubShape>;
export type Mutation = RootField<GitHubShape>;

/** What adds to or takes from an issue is an update of it, whatever its name suggests. */
export const UPDATES_ISSUE = { op: "update", resource: "issues" } as const;

/** `built` names the fields of the input that `run` honours. A null counts as left out, except in `milestoneId`. */
export function mutation<Input>(
  built: readonly (keyof Input & string)[],
  run: (input: Input, call: Call) => object,
  traced: Pick<Mutation, "op" | "resource"> = {},
): Mutation {
  return {
    ...traced,
    args: [...built, "clientMutationId"].map((name) => `input.${name}`),
    resolve({ input }: { input: Record<string, unknown> }, call) {
      const given = Object.entries(input).filter(([name, value]) => value !== null || name === "milestoneId");
      const payload = run(Object.fromEntries(given) as Input, call);
      return { ...payload, clientMutationId: input.clientMutationId ?? null, actor: accountSource(call.actor) };
    },
  };
}

export function conversationAt(call: Call, id: string): Issue {
  return rowAt(call, id, "Issue", "PullRequest");
}

export function pullAt(call: Call, id: string): Pull {
  return call.state.pulls.require(issueKey(rowAt(call, id, "PullRequest")));
}
