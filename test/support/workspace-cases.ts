import type { project } from "./cli.ts";
import { writeFiles } from "./folders.ts";

/** An agent that runs its task as a shell script. */
export const OBEDIENT = ["--command", `sh -c 'eval "$CHECKPOINT_TASK"'`];

export function scenarioIn(workspace: string, script: string, criteria: readonly string[]) {
  const list = criteria.map((criterion) => `- ${criterion}`).join("\n");
  return `---\nworkspace: ../${workspace}\n---\n## Task\nset -e; ${script}; echo Done.\n\n## Criteria\n${list}\n`;
}

/** Runs each script as an agent in the project's `repo`, and gives the results and their outcomes by name. */
export async function runCases(
  { folder, run }: ReturnType<typeof project>,
  criteria: readonly string[],
  scripts: Record<string, string>,
  ...flags: string[]
) {
  const names = Object.keys(scripts);
  const pathOf = (at: number) => `scenarios/${at}.md`;
  writeFiles(
    folder,
    Object.fromEntries(names.map((name, at) => [pathOf(at), scenarioIn("repo", scripts[name], criteria)])),
  );
  const { json } = await run("run", ...names.map((_, at) => pathOf(at)), "--json", ...OBEDIENT, ...flags);
  const results = Object.fromEntries(
    names.map((name, at) => [name, json.scenarios.find(({ path }) => path === pathOf(at)).results[0]]),
  );
  // A script that broke would fail for the wrong reason.
  const outcomeOf = ({ exit_code, outcome, stderr }) => (exit_code === 0 ? outcome : `crashed: ${stderr}`);
  return { results, outcomes: Object.fromEntries(names.map((name) => [name, outcomeOf(results[name])])) };
}
