import { existsSync } from "node:fs";
import { basename, dirname, extname, resolve } from "node:path";
import { InputError, UsageError } from "../errors.ts";
import { displayPath, readText } from "../files/read-text.ts";
import { spellingsOf } from "../files/spellings.ts";
import { clip } from "../text/words.ts";
import { readCriteria } from "./criteria.ts";
import { reportMisplaced } from "./misplaced.ts";
import { readOutline, type Section, type SectionKind } from "./outline.ts";
import { Problems } from "./problems.ts";
import type { Scenario } from "./scenario.ts";
import { readSettings } from "./settings.ts";
import { readLines } from "./source.ts";
import { readTurns } from "./turns.ts";
import { parseSeedChoice, parseTwinList } from "./twin-names.ts";
import { readYamlBlock } from "./yaml-block.ts";

/** Reads a scenario. Whatever is wrong with it is in `problems`; nothing is thrown. */
export function parseScenario(text: string, path: string | null = null): Scenario {
  const absolute = path === null ? null : resolve(path);
  const file = absolute === null ? undefined : displayPath(absolute);
  const problems = new Problems();
  const { title, frontMatter, sections } = readOutline(readLines(text, file), file, problems);
  const ofKind = (kind: SectionKind): Section[] => sections.filter((section) => section.kind === kind);

  const config = ofKind("config").map(({ lines }) =>
    lines.filter((line) => line.fence !== "marker" && line.text.trim() !== "---"),
  );
  const blocks = [frontMatter, ...config].map((lines) => readYamlBlock(lines, problems));
  const { settings, places } = readSettings(blocks, problems);
  const task = ofKind("task").map(textOf).join("\n\n").trim().normalize();
  const turns = ofKind("turns").flatMap(({ lines }) => readTurns(lines, problems));
  const criteria = ofKind("criteria").flatMap(({ lines }) => readCriteria(lines, problems));
  reportMisplaced(sections, problems);

  const top = { file, line: 1 };
  if (task === "") {
    const hint = 'Write what the agent is told under "## Task".';
    problems.error(ofKind("task")[0]?.place ?? top, "The scenario has no task.", hint);
  }
  if (criteria.length === 0) {
    const hint = 'List what must be true under "## Criteria", as in: - [D] Exactly one issue was created';
    problems.error(ofKind("criteria")[0]?.place ?? top, "The scenario has no criteria.", hint);
  }
  return {
    path: absolute,
    title: title?.normalize() ?? (absolute === null ? titleOf(task) : basename(absolute, extname(absolute))),
    task,
    turns,
    criteria,
    settings,
    places,
    problems: problems.found.sort((left, right) => (left.line ?? 0) - (right.line ?? 0)),
  };
}

function textOf({ lines }: Section): string {
  return lines
    .map((line) => line.text)
    .join("\n")
    .trim();
}

function titleOf(task: string): string {
  return clip(task.replace(/\s+/g, " "), 60);
}

/** Reads a scenario file. One that cannot be read or decoded gives an empty scenario with a fatal problem. */
export function parseFile(path: string): Scenario {
  try {
    return parseScenario(readText(resolve(path)), path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...parseScenario("", path), problems: [{ ...error.toProblem(), fatal: true }] };
  }
}

/** A scenario without criteria, for trying an agent on a task. Throws if the seed does not fit the twins. */
export function scenarioForTask(
  task: string,
  options: { twins?: string | readonly string[]; seed?: string } = {},
): Scenario {
  if (task.trim() === "") throw new UsageError("The task is empty.", { hint: "Say what the agent should do." });
  const blank = parseScenario("");
  const twins = parseTwinList(options.twins ?? "github");
  const { byTwin, notice } = parseSeedChoice(options.seed ?? "", twins, "--seed");
  return {
    ...blank,
    title: titleOf(task.trim()),
    task,
    settings: { ...blank.settings, twins, seeds: byTwin },
    problems: notice === undefined ? [] : [{ severity: "warning", fatal: false, message: notice }],
  };
}

/** Looks beside the scenario, then in the working directory. If it is in neither, gives the first for the error. */
export function resolveScenarioPath({ path }: Pick<Scenario, "path">, written: string): string {
  const home = path === null ? process.cwd() : dirname(path);
  const spellings = spellingsOf(written);
  const candidates = [home, process.cwd()].flatMap((base) => spellings.map((spelling) => resolve(base, spelling)));
  return candidates.find((candidate) => existsSync(candidate)) ?? resolve(home, written);
}
