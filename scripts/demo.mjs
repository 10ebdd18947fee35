// Installs, builds and runs the demo.
import { installNodePackages, root, run } from "./shell.mjs";

installNodePackages(root);
run(process.execPath, ["scripts/build.mjs"]);
run(process.execPath, ["dist/checkpoint.js", "demo", ...process.argv.slice(2)]);
