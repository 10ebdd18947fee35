import { CheckpointError, formatProblem, type Problem } from "../errors.ts";
import { displayPath } from "../files/read-text.ts";
import type { ScenarioProblem } from "../scenario/scenario.ts";
import { hasGoal } from "../scoring/compile.ts";
import type { Plan } from "./plan.ts";

/** Problems that were found before any agent started. */
export class NotRunnableError extends CheckpointError {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super("not_runnable", problems.map(formatProblem).join("\n"));
    this.problems = problems;
  }
}

/** An error in `check` and `gate`, and a warning in `run`. */
export function missingGoal({ scenario, criteria, problems }: Plan): ScenarioProblem[] {
  const isMoot = scenario.criteria.length === 0 || problems.some(({ fatal }) => fatal);
  if (isMoot || scenario.settings.allowIdle || hasGoal(criteria)) return [];
  return [
    {
      file: scenario.path === null ? undefined : displayPath(scenario.path),
      line: scenario.criteria[0]?.place.line,
      severity: "error",
      fatal: false,
      message: "An agent that does nothing would pass: no criterion is a goal.",
      hint: "Add one that only doing the job can meet, or set allow-idle: true.",
    },
  ];
}

/** What keeps a plan from being run. */
export function obstacles({ problems, criteria }: Plan): Problem[] {
  const fatal = problems.filter((problem) => problem.fatal);
  if (fatal.length > 0) return fatal;
  return criteria
    .filter(({ assertion }) => assertion === null)
    .map(({ place, text, hint }) => ({
      ...place,
      severity: "error",
      message: `"${text}" needs a model to judge it.`,
      hint,
    }));
}
