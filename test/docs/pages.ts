import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { testRoot } from "../support/programs.ts";

export const root = join(testRoot, "..");

const FENCED = /^(`{3,})(.*)\n([\s\S]*?)^\1$/gm;

function markdownUnder(folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return /^(node_modules|scenarios|\..*)$/.test(entry.name) ? [] : markdownUnder(path);
    return path.endsWith(".md") ? [path] : [];
  });
}

/** Every page that is written for people or for coding agents, by its path from the root. */
export const pages = [
  ...readdirSync(root).filter((name) => name.endsWith(".md")),
  ...["docs", "examples", "assets/skills"].flatMap(markdownUnder),
];

export function readPage(path: string) {
  const text = readFileSync(join(root, path), "utf8");
  const blocks = [...text.matchAll(FENCED)].map(([, , info, code]) => ({
    language: info.split(" ")[0],
    /** The file that the reader is told to save the block as. */
    title: /title="(.+)"/.exec(info)?.[1],
    code,
  }));
  return { blocks, prose: text.replace(FENCED, "") };
}
