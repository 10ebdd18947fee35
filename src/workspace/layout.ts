import { type BigIntStats, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { InputError } from "../errors.ts";
import { displayPath } from "../files/read-text.ts";
import { isWithin } from "../files/within.ts";
import type { IsIgnored } from "./ignore-rules.ts";

/** One thing that a copy of the fixture holds. `tracked` is false for what criteria do not see. */
export type Entry = { path: string; tracked: boolean } & (
  | { kind: "folder" }
  | { kind: "file"; source: string; stats: BigIntStats }
  | { kind: "link"; target: string; toFolder: boolean }
);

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
export function* layoutOf(root: string, isIgnored: IsIgnored): Generator<Entry> {
  function* visit(source: string, path: string, parentIsTracked: boolean, above: readonly string[]): Generator<Entry> {
    const own = lstatSync(source, { bigint: true });
    const real = own.isSymbolicLink() ? landingPlace(source) : source;
    const stats = own.isSymbolicLink() ? statSync(real, { bigint: true, throwIfNoEntry: false }) : own;
    const toFolder = stats?.isDirectory() ?? false;
    const tracked = parentIsTracked && !isIgnored(path, toFolder);
    // Git would follow these to the real repository, and commit there.
    if (basename(path) === ".git" && !own.isDirectory()) return;
    if (`/${path}`.endsWith("/.checkpoint/local") || `/${path}`.endsWith("/.git/worktrees")) return;

    if (own.isSymbolicLink() && isWithin(root, real)) {
      const target = relative(dirname(join(root, path)), real) || ".";
      yield { kind: "link", path, tracked: parentIsTracked && !isIgnored(path, false), target, toFolder };
    } else if (own.isSymbolicLink() && above.some((folder) => isWithin(real, folder))) {
      const hint = "Remove the link, or point it at something that does not contain the workspace.";
      throw new InputError("This link leads to a folder above itself.", { file: displayPath(source), hint });
    } else if (own.isSymbolicLink() && !tracked && !(parentIsTracked && !isIgnored(path, false))) {
      yield { kind: "link", path, tracked, target: real, toFolder };
    } else if (toFolder) {
      yield { kind: "folder", path, tracked };
      for (const name of readdirSync(real))
        yield* visit(join(real, name), `${path}/${name}`, tracked, [...above, real]);
    } else if (stats?.isFile()) {
      yield { kind: "file", path, tracked, source: real, stats };
    }
  }
  for (const name of readdirSync(root)) yield* visit(join(root, name), name, true, [root]);
}
