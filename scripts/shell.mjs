// What the project's scripts share. It runs before anything is installed, so it imports only Node's modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program and ends this script with its exit code if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [cwd]
 * @returns {void}
 */
export function run(program, args, cwd = root) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && program === "npm";
  const { status, error } = spawnSync(program, args, { cwd, shell, stdio: "inherit" });
  if (error) console.error(`Could not start ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} script path under node_modules
 * @param {string[]} args
 * @returns {void}
 */
export function runNodeTool(script, args) {
  run(process.execPath, [join(root, "node_modules", script), ...args]);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {boolean}
 */
export function succeeds(program, args) {
  return spawnSync(program, args, { stdio: "ignore" }).status === 0;
}

/**
 * Calls `install` unless `folder` was last filled from this very version of `lockFile`.
 * @param {string} lockFile
 * @param {string} folder
 * @param {() => void} install
 * @returns {void}
 */
export function installOnce(lockFile, folder, install) {
  const digest = createHash("sha256").update(readFileSync(lockFile)).digest("hex");
  const stamp = join(folder, ".installed-from");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  install();
  writeFileSync(stamp, digest);
}

/**
 * @param {string} folder holds a package.json and its lock file
 * @returns {void}
 */
export function installNodePackages(folder) {
  installOnce(join(folder, "package-lock.json"), join(folder, "node_modules"), () =>
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], folder),
  );
}
