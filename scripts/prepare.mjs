// What npm runs before it packs Checkpoint, or installs it from a folder or from git.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.mjs";

if (!existsSync(join(root, "node_modules/esbuild"))) {
  console.error(
    process.env.npm_config_global === "true"
      ? "npm fetches no build tools for a global install from git or a folder. Make a tarball with `npm pack`, and install that."
      : "Checkpoint's build tools are not installed. Run `npm ci --include=dev` first.",
  );
  process.exit(1);
}
run(process.execPath, ["scripts/build.mjs", "--types"]);
