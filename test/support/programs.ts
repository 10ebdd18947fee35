import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { it } from "vitest";

export const testRoot = fileURLToPath(new URL("..", import.meta.url));

/** The Python that has the vendors' SDKs. */
export const python = join(testRoot, ".venv", process.platform === "win32" ? "Scripts/python.exe" : "bin/python");

/** Node's own build of version 24, beside whichever version runs the tests. */
export const node24 = join(testRoot, "node_modules/node24/bin/node");

const isolations = (process.env.TEST_ISOLATIONS ?? "").split(",").filter(Boolean);

/** A means of isolation can be needed as a program is, by its name. `isolation` stands for any that records every attempt. */
function isInstalled(program: string) {
  if (program === "proxy") return true;
  if (program === "isolation") return isolations.some((means) => means !== "seatbelt");
  if (["kernel", "landlock", "seatbelt"].includes(program)) return isolations.includes(program);
  if (program.includes("/") || program.includes("\\")) return existsSync(program);
  return spawnSync(process.platform === "win32" ? "where" : "which", [program]).status === 0;
}

/** Like `it`, for a test that needs system programs. Without them it is skipped loudly, and fails in CI. */
export function itNeeding(...programs: string[]) {
  const missing = programs.filter((program) => !isInstalled(program));
  return (name: string, body: () => unknown, timeout?: number) => {
    if (missing.length === 0) return it(name, body, timeout);
    const reason = `needs ${missing.join(" and ")}, which this machine lacks`;
    if (process.env.CI === "true") return it(name, () => Promise.reject(new Error(`This test ${reason}.`)));
    console.warn(`SKIPPED: "${name}" ${reason}.`);
    return it.skip(name, body);
  };
}

/** Go's cache under the real home folder, since building its standard library anew takes half a minute. */
export function goCache() {
  return spawnSync("go", ["env", "GOCACHE"], { encoding: "utf8" }).stdout.trim();
}
