export const MIB = 1024 * 1024;

/** Input past one of these gets a message that names it. docs/configuration.md lists them for users. */
export const LIMITS = {
  /** A scenario, config, flow or status file. */
  textFileBytes: MIB,
  /** A seed or data file. */
  dataFileBytes: 100 * MIB,
  /** Assertions and flows. */
  expressionDepth: 100,
  yamlAliases: 100,
  jsonDepth: 200,
  requestBytes: 50 * MIB,
  callsPerRun: 100_000,
  /** Kept from each end of each of the agent's streams. */
  outputBytes: MIB,
  /** The agent's answer file, its trace file, or an HTTP agent's reply. */
  agentReplyBytes: 10 * MIB,
  tracedBodyBytes: MIB,
  /** All the request bodies in one run's trace together, and likewise all the responses. */
  tracedRunBytes: 32 * MIB,
  workspaceFiles: 50_000,
} as const;

export function formatBytes(bytes: number): string {
  return bytes >= MIB ? `${Number((bytes / MIB).toFixed(1))} MiB` : `${bytes} bytes`;
}
