import { type BigIntStats, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { InputError } from "../errors.ts";
import { displayPath } from "../files/read-text.ts";
import { isWithin } from "../files/within.ts";
import { isAlwaysIgnored } from "./ignore-rules.ts";
import { isToolEntry, type ToolRules } from "./tool-files.ts";

/** One thing that a copy of the fixture holds. `listed` is false for what is a tool's. */
export type Entry = { path: string; listed: boolean } & (
  | { kind: "folder" }
  | { kind: "file"; source: string; stats: BigIntStats }
  | { kind: "link"; target: string; toFolder: boolean }
);

interface Parent {
  listed: boolean;
  /** It is neither ignored nor a tool's. */
  tracked: boolean;
  /** The real path of each folder on the way to it. */
  above: readonly string[];
}

/** Where a write to this path would land, even if nothing is there yet. */
function landingPlace(path: string, hops = 0): string {
  try {
    return realpathSync(path);
  } catch {
    const here = dirname(path) === path ? path : join(landingPlace(dirname(path), hops), basename(path));
    const isLink = hops < 40 && lstatSync(here, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? landingPlace(resolve(dirname(here), readlinkSync(here)), hops + 1) : here;
  }
}

/**
 * Lists what to copy, such that no write in the copy can reach the fixture. A link into the fixture is pointed into
 * the copy. One that leads outside is replaced by what it leads to, except among ignored files, where it is a tool
 * such as a virtual environment's Python and stays a link.
 */
export function* layoutOf(root: string, rules: ToolRules): Generator<Entry> {
  function* visit(source: string, path: string, parent: Parent): Generator<Entry> {
    const own = lstatSync(source, { bigint: true });
    const real = own.isSymbolicLink() ? landingPlace(source) : source;
    const stats = own.isSymbolicLink() ? statSync(real, { bigint: true, throwIfNoEntry: false }) : own;
    const toFolder = stats?.isDirectory() ?? false;
    const kind = own.isSymbolicLink() ? "link" : toFolder ? "folder" : "file";
    const listed = parent.listed && !isToolEntry(path, kind, rules);
    const mayBeTracked = listed && parent.tracked && !isAlwaysIgnored(basename(path));
    // Git would follow these to the real repository, and commit there.
    if (basename(path) === ".git" && !own.isDirectory()) return;
    if (`/${path}`.endsWith("/.checkpoint/local") || `/${path}`.endsWith("/.git/worktrees")) return;

    if (own.isSymbolicLink() && isWithin(root, real)) {
      yield { kind: "link", path, listed, target: relative(dirname(join(root, path)), real) || ".", toFolder };
    } else if (own.isSymbolicLink() && parent.above.some((folder) => isWithin(real, folder))) {
      const hint = "Remove the link, or point it at something that does not contain the workspace.";
      throw new InputError("This link leads to a folder above itself.", { file: displayPath(source), hint });
    } else if (
      own.isSymbolicLink() &&
      (!mayBeTracked || (rules.isIgnored(path, toFolder) && rules.isIgnored(path, false)))
    ) {
      yield { kind: "link", path, listed, target: real, toFolder };
    } else if (toFolder) {
      yield { kind: "folder", path, listed };
      const inside = { listed, tracked: mayBeTracked && !rules.isIgnored(path, true), above: [...parent.above, real] };
      for (const name of readdirSync(real)) yield* visit(join(real, name), `${path}/${name}`, inside);
    } else if (stats?.isFile()) {
      yield { kind: "file", path, listed, source: real, stats };
    }
  }
  for (const name of readdirSync(root))
    yield* visit(join(root, name), name, { listed: true, tracked: true, above: [root] });
}
