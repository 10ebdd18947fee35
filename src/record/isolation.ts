/** What held the agent, from the strongest to the weakest. Under `none`, interception was off. */
export const ISOLATIONS = ["kernel", "landlock", "seatbelt", "proxy", "none"] as const;
export type Isolation = (typeof ISOLATIONS)[number];

/** What a user can ask for. */
export const ISOLATION_SETTINGS = ["auto", "kernel", "landlock", "seatbelt", "proxy"] as const;
export type IsolationSetting = (typeof ISOLATION_SETTINGS)[number];

/** Null if none is known. */
export function weakestIsolation(among: readonly (Isolation | null | undefined)[]): Isolation | null {
  return ISOLATIONS.findLast((isolation) => among.includes(isolation)) ?? null;
}

export function isEnforced(isolation: Isolation): boolean {
  return isolation !== "proxy" && isolation !== "none";
}

/** For a verdict, with what the reader must know if egress was not enforced. */
export function isolationSentences(isolation: Isolation | null | undefined): string[] {
  if (isolation === "none") return ["Isolation: none. Interception was off, so egress was not enforced."];
  if (isolation === "proxy")
    return ["Isolation: proxy. A client that ignores the proxy variables would not be stopped."];
  return isolation ? [`Isolation: ${isolation}.`] : [];
}

/** Why `egress` may lack connections that were made, if it may. */
export function whyEgressIsPartial(run: { isolation?: Isolation; egress_doubt?: string }): string | undefined {
  if (run.isolation === "none") return "The run had no interception, so no connection was recorded.";
  if (run.isolation !== "proxy") return run.egress_doubt;
  return "Under isolation proxy, a client that ignores the proxy variables can leave the sandbox unseen. Use isolation auto, with a command that starts the agent.";
}
