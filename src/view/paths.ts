// Looking at files that may vanish, or be closed to us, while we look.
import { type Dirent, lstatSync, readdirSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isWithin } from "../files/within.ts";

const MOST_HOPS = 40;

export function statsAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

export function namesIn(folder: string): string[] {
  return entriesOf(folder).map(({ name }) => name);
}

/** Where a write to this path would land, even if nothing is there yet. */
export function realPathOf(path: string, hops = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    const here = dirname(path) === path ? path : join(realPathOf(dirname(path), hops), basename(path));
    const isLink = hops < MOST_HOPS && statsAt(here)?.isSymbolicLink();
    return isLink ? realPathOf(resolve(dirname(here), readlinkSync(here)), hops + 1) : here;
  }
}

export function isWithinAny(folders: readonly string[], path: string): boolean {
  return folders.some((folder) => isWithin(folder, path));
}

/** Each path once, without those that lie in another. */
export function outermost(paths: readonly string[]): string[] {
  const distinct = [...new Set(paths)];
  return distinct.filter((path) => !distinct.some((other) => other !== path && isWithin(other, path)));
}

/** The folders that hold a path, nearest first. */
export function foldersAbove(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}
