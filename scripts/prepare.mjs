// What npm runs before it packs Checkpoint, or installs it from a folder or from git.
import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { root, run } from "./shell.mjs";

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
  console.error(message);
  process.exit(1);
}

const { npm_config_global: global, npm_config_location: location, npm_config_cache: cache = "" } = process.env;

if (!existsSync(join(root, "node_modules/esbuild"))) {
  if (global !== "true" && location !== "global") {
    refuse("Checkpoint's build tools are not installed. Run `npm ci --include=dev` first.");
  }
  // npm prepares a git clone with a second `npm install`, which inherits --global. That one has by now put a link to
  // the temporary clone in place of the folder that the first is still filling, so no build here can end well.
  if (existsSync(cache) && root.startsWith(realpathSync(cache) + sep)) {
    refuse(
      "npm cannot build a package from git with --global, and trying removes a copy that was installed. Instead:\n" +
        "  npm pack git+URL\n  npm install --global ./checkpoint-agents-VERSION.tgz",
    );
  }
  // A folder is only linked, and npm installs nothing into it.
  run("npm", ["ci", "--global=false", "--location=project", "--prefix=.", "--include=dev", "--ignore-scripts"]);
}
run(process.execPath, ["scripts/build.mjs", "--types"]);
