import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { isWithin } from "../../files/within.ts";
import type { Environment } from "../../process/find-program.ts";
import { statsOf, walk } from "../scan.ts";
import { pythonOrigins, sitesOf } from "./python.ts";

/** What was written to the Pythons that commands may use outside a copy. None of it can be restored. */
export interface OutsideChanges {
  /** Code that no installer accounts for, by absolute path. */
  edits: string[];
  hasNewBytecode: boolean;
}

/** Some libraries keep data beside their code, and write it as they run. */
const CODE = /\.(?:pyc?|pth|so|pyd)$/;

/** The prefix of each Python that is on PATH, or whose programs a command names. */
function prefixesOf(commands: readonly string[], env: Environment): string[] {
  const words = commands.flatMap((command) => command.match(/"[^"]+"|'[^']+'|[^\s"';&|]+/g) ?? []);
  const named = words.map((word) => dirname(word.replace(/^["']|["']$/g, "")));
  const folders = [...(env.PATH?.split(delimiter) ?? []), ...named].filter((folder) => isAbsolute(folder));
  return [...new Set(folders.map((folder) => dirname(folder)))];
}

function changesIn(folder: string, since: number): string[] {
  const isTouched = (path: string): boolean => {
    const stats = statsOf(join(folder, path));
    // Another environment that links to the same file of uv's cache changes its status.
    return stats !== undefined && (stats.nlink > 1n ? stats.mtimeMs : stats.ctimeMs) > since;
  };
  const filesIn = (part: string): string[] =>
    Array.from(
      walk(join(folder, part), () => false),
      (at) => `${part}/${at}`,
    );
  const commands = existsSync(join(folder, "pyvenv.cfg")) ? ["bin", "Scripts"].flatMap(filesIn) : [];
  const code = sitesOf(folder, "").flatMap((site) => filesIn(site).filter((path) => CODE.test(path)));
  const originOf = pythonOrigins({ folder, isTouched, sourceOf: () => undefined, seededPaths: [] });
  return [...commands, ...code]
    .filter(isTouched)
    .filter((path) => originOf({ path, stats: statsOf(join(folder, path)), isSeeded: true }) !== "installed")
    .map((path) => join(folder, path));
}

export function changesOutside(
  copy: string,
  commands: readonly string[],
  env: Environment,
  since: number,
): OutsideChanges {
  const changes = prefixesOf(commands, env).flatMap((prefix) =>
    isWithin(copy, prefix) ? [] : changesIn(prefix, since),
  );
  const edits = changes.filter((path) => !path.includes("__pycache__"));
  return { edits, hasNewBytecode: edits.length < changes.length };
}
