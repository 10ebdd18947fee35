// A bundle drops its packages' licence files, and those licences ask to travel with the code.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "./shell.mjs";

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  /** @type {{ name: string, version: string }} */
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (file === undefined) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

/**
 * @param {string[]} inputs the files that went into the bundles, as esbuild names them
 * @returns {string} the licence of each package among them
 */
export function bundledLicenses(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].map((folder) => noticeOf(resolve(root, folder))).sort();
  return ["Checkpoint's bundles hold code from these packages.\n", ...notices].join(`\n${"-".repeat(80)}\n\n`);
}
