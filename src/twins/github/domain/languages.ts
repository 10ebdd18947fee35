import type { Repo } from "../entities.ts";
import { gitOf, objectAt, sizeOf } from "../git/objects.ts";
import { blobsOf } from "../git/trees.ts";
import type { GitHubState } from "../tables.ts";
import { findBranch } from "./revisions.ts";

const CODE = {
  JavaScript: "js mjs cjs jsx",
  TypeScript: "ts mts cts tsx",
  Python: "py",
  Go: "go",
  Rust: "rs",
  Java: "java",
  Kotlin: "kt",
  Swift: "swift",
  Ruby: "rb",
  PHP: "php",
  C: "c h",
  "C++": "cpp cc hpp",
  "C#": "cs",
  Shell: "sh",
  HTML: "html",
  CSS: "css",
};
/** Search knows these, but they do not count towards a repository's languages. */
const DATA = { Markdown: "md", JSON: "json", YAML: "yml yaml", TOML: "toml", SQL: "sql" };

const BY_EXTENSION = new Map(
  Object.entries({ ...CODE, ...DATA }).flatMap(([name, endings]) => endings.split(" ").map((ending) => [ending, name])),
);

export function languageOf(path: string): string | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".") + 1));
}

/** The size of the default branch, and the bytes of each language in it, most first. */
export function codeStatistics(state: GitHubState, repo: Repo): { bytes: number; languages: [string, number][] } {
  const git = gitOf(state, repo);
  const tip = findBranch(state, repo, repo.defaultBranch);
  const sizes = new Map<string, number>();
  let bytes = 0;
  for (const { path, sha } of tip ? blobsOf(git, tip.sha) : []) {
    const [language = "", size] = [languageOf(path), sizeOf(objectAt(git, sha))];
    if (language in CODE) sizes.set(language, (sizes.get(language) ?? 0) + size);
    bytes += size;
  }
  return { bytes, languages: [...sizes].sort((left, right) => right[1] - left[1]) };
}
