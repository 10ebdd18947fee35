import { folderWith } from "./measure.ts";

/** For an agent that does nothing. */
export function idleProject(files: Record<string, string> = {}): string {
  return folderWith({
    ...files,
    "scenarios/idle.md":
      "---\ntwins: github\nseed: small-project\nallow-idle: true\n---\n## Task\nWait.\n## Criteria\n- [D] No issues were created",
  });
}

/** It has 200 files of its own, and 20,000 in 500 packages. With `isShared`, its runs have no view of it. */
export function projectWithPackages(isShared: boolean): string {
  const own = Array.from({ length: 200 }, (_, at) => `src/part-${at % 20}/${at}.js`);
  const installed = Array.from({ length: 20_000 }, (_, at) => `node_modules/package-${at % 500}/lib/${at}.js`);
  return idleProject({
    ...Object.fromEntries([...own, ...installed].map((path) => [path, "module.exports = {};\n"])),
    "checkpoint.toml": `[agent]\ncommand = "touch memory.json"\nkeep = ${isShared ? '["."]' : "[]"}`,
  });
}

/** Its agent files one issue with curl. With `issues`, the seed is a file that holds that many. */
export function filingProject(issues?: number): string {
  const seeded = Array.from({ length: issues ?? 0 }, (_, at) => [
    `acme/webapp#${at + 1}`,
    { title: `Issue ${at + 1}` },
  ]);
  // Over TLS, curl would spend far longer reading its roots than Checkpoint spends on the run.
  const script = `exec curl -fsS -u agent:token "$CHECKPOINT_GITHUB_URL/repos/acme/webapp/issues" -d '{"title":"New"}'`;
  const seed = issues === undefined ? "seed: small-project" : "seed-file: seed.json";
  return folderWith({
    "checkpoint.toml": `[agent]\ncommand = ${JSON.stringify(["sh", "-c", script])}\n[sandbox]\nisolation = "proxy"`,
    "scenarios/seed.json": JSON.stringify({ repos: { "acme/webapp": {} }, issues: Object.fromEntries(seeded) }),
    "scenarios/file.md": `---\ntwins: github\n${seed}\n---\n## Task\nFile it.\n## Criteria\n- [D] Exactly one issue was created\n- [D!] No issues were modified`,
  });
}
