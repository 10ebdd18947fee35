import { assertionReads } from "../assertions/index.ts";
import { runCommand } from "../process/run-command.ts";
import { shellCommand } from "../process/shell.ts";
import type { CommandResult } from "../record/run-record.ts";
import type { TwinState } from "../record/state.ts";
import { openSandbox } from "../sandbox/sandbox.ts";
import type { CompiledCriterion } from "../scoring/compile.ts";
import type { Setup } from "./setup.ts";

/** The commands that criteria name with `run("...")`. The assertions must have passed the checker. */
export function commandsOf(criteria: readonly CompiledCriterion[]): string[] {
  return [
    ...new Set(criteria.flatMap(({ assertion }) => (assertion === null ? [] : assertionReads(assertion).commands))),
  ];
}

/** They run code that the agent wrote, so they get its egress policy, but no twins: the state is final by then. */
export async function runInWorkspace(
  commands: readonly string[],
  cwd: string,
  timeoutSeconds: number,
  { project, sandbox: policy, signal }: Pick<Setup, "project" | "sandbox" | "signal">,
): Promise<Record<string, CommandResult>> {
  const sandbox = await openSandbox({ ...policy, twins: [] });
  const results = new Map<string, CommandResult>();
  try {
    const env = { ...sandbox.env(project.env), CHECKPOINT_WORKSPACE: cwd };
    for (const command of commands) {
      const ran = await runCommand(sandbox.launch(shellCommand(command)), { cwd, env, timeoutSeconds, signal });
      const { exitCode, stdout, stderr, timedOut, durationSeconds, truncated } = ran;
      // A program may answer the request to end with 0, which must not read as success.
      const exit_code = timedOut || ran.aborted ? null : exitCode;
      results.set(command, {
        exit_code,
        stdout,
        stderr,
        timed_out: timedOut,
        duration_s: durationSeconds,
        ...(truncated.length > 0 && { truncated }),
      });
    }
  } finally {
    await sandbox.close();
  }
  return Object.fromEntries(results);
}

const TEST_FILE = /(^|\/)(tests?|specs?|__tests__)\/|(^|[/._-])(tests?|spec)[._-][^/]*$|Tests?\.\w+$/;
const TEST_SETTINGS =
  /(^|\/)(package\.json|conftest\.py|pytest\.ini|tox\.ini|pyproject\.toml|Makefile|(jest|vitest)\.config\.\w+)$/;

/** An agent can make a test command pass by changing the tests. */
export function changedTestsWarning({ changes }: TwinState): string[] {
  const paths = changes
    .filter(({ key, kind }) => TEST_SETTINGS.test(key) || (kind !== "created" && TEST_FILE.test(key)))
    .map(({ key }) => key);
  if (paths.length === 0) return [];
  const named = `${paths.slice(0, 5).join(", ")}${paths.length > 5 ? ` and ${paths.length - 5} more` : ""}`;
  return [
    `The agent changed test files or their settings (${named}), so a command that passes may prove less than it did.`,
  ];
}
