import type { Call, Egress, Gap } from "../../record/trace.ts";

const VERTEX_HOST = /(^|-)aiplatform\.([a-z0-9.-]+\.)?googleapis\.com$/;

/**
 * A refresh token does not say what it is for, so the twin answers a sign-in to Vertex with a token that Google then
 * refuses, inside a tunnel that cannot be read. An agent that went on to write something had a model that worked.
 */
export function vertexSignInGaps(trace: readonly Call[], egress: readonly Egress[]): Gap[] {
  const signIn = trace.find(({ operation, ok }) => operation === "oauth2.token" && ok);
  const vertex = egress.find(({ host, allowed }) => allowed && VERTEX_HOST.test(host));
  if (signIn === undefined || vertex === undefined || trace.some(({ op }) => op !== "read")) return [];
  const detail = `The agent got a fake token from the twin, and ${vertex.host} refuses those. Call the model with an API key.`;
  return [{ twin: signIn.twin, operation: signIn.operation, read: true, detail }];
}
