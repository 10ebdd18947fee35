import type { Environment } from "../process/find-program.ts";
import { ownField } from "../record/json.ts";
import type { AgentSpec, OpenOptions } from "./spec.ts";

/** Named one by one, since variables such as CHECKPOINT_DIR belong to agents that load a model's weights. */
const OUR_SETTINGS =
  "HOME|PORT|CLI|LOG_LEVEL|(?:DASHBOARD|JUDGE|LLM|SIGNING)_\\w+|\\w*(?:KEY|TOKEN|SECRET|PASSWORD)\\w*";
const OF_ANOTHER_RUN = "TASK|MESSAGES|TWINS|SANDBOX|WORKSPACE|(?:ANSWER|AGENT_TRACE|FEEDBACK|RECOVERY)_FILE|\\w+_URL";
const OURS = new RegExp(`^CHECKPOINT_(?:${OUR_SETTINGS}|${OF_ANOTHER_RUN})$`, "i");

/** Lists to which the sandbox adds its shims. Replacing them would quietly stop the interception. */
const EXTENDED = new Set(["NODE_OPTIONS", "PYTHONPATH", "JAVA_TOOL_OPTIONS"]);
const ROUTING = /^(?:\w+_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|\w+_CA_BUNDLE)$/i;

/** An environment without Checkpoint's own secrets and settings. The keys of model providers stay. */
export function withoutOurVariables(env: Environment): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined && !OURS.test(entry[0])),
  );
}

/** Ours, then the sandbox's, then the run's, then `[agent] env`: the later wins. */
export function agentEnvironment(
  spec: AgentSpec,
  { surroundings, parentEnv, extraEnv }: OpenOptions,
): { env: Record<string, string>; warnings: string[] } {
  const sandboxed = surroundings.env({ ...withoutOurVariables(parentEnv ?? process.env), ...spec.env });
  const chosen = Object.entries(spec.env).filter(([name]) => !EXTENDED.has(name));
  const warnings = chosen
    .filter(([name, value]) => ROUTING.test(name) && ownField(sandboxed, name) !== value)
    .map(([name]) => `[agent] env replaces the sandbox's ${name}, so the agent's calls may miss the twins.`);
  return { env: { ...sandboxed, ...extraEnv, ...Object.fromEntries(chosen) }, warnings };
}
