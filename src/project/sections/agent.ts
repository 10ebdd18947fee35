import type { Reader, Setting } from "../setting.ts";
import { table, variables } from "../tables.ts";
import { anyText, httpUrl, listOf, number, oneOf, path, text, variableName } from "../values.ts";

export type TaskVia = "env" | "arg" | "stdin";

export interface AgentConfig {
  /** A line still to be split by shell quoting, or the arguments themselves. */
  command?: string | string[];
  url?: string;
  taskVia?: TaskVia;
  taskEnv?: string;
  taskArg?: string;
  /** Absolute. */
  cwd?: string;
  env?: Record<string, string>;
  /** Seconds. */
  timeout?: number;
  name?: string;
}

const WEEK_SECONDS = 7 * 24 * 60 * 60;

export function command(setting: Setting): string | string[] {
  if (typeof setting.value === "string") return text(setting);
  if (!Array.isArray(setting.value) || !setting.value[0]) {
    throw setting.invalid('a command line, or a list such as ["python", "agent.py"]');
  }
  return listOf(anyText)(setting);
}

export const agentSection: Reader<AgentConfig> = table<AgentConfig>({
  command,
  url: httpUrl,
  taskVia: oneOf("env", "arg", "stdin"),
  taskEnv: variableName,
  taskArg: text,
  cwd: path,
  env: variables,
  timeout: number({
    expected: `a number of seconds above 0 and at most ${WEEK_SECONDS} (a week)`,
    accepts: (seconds) => seconds > 0 && seconds <= WEEK_SECONDS,
  }),
  name: text,
});
