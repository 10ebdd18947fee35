// Builds and runs the fuzzer: npm run fuzz -- [TARGET...] [--seconds 600] [--seed 1] [--out fuzz/findings]
import { build } from "esbuild";
import { root, run } from "./shell.mjs";

// Not in dist/, which a build during the run would empty.
await build({
  absWorkingDir: root,
  entryPoints: ["fuzz/main.ts", "fuzz/worker.ts"],
  outdir: "fuzz/dist",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
run(process.execPath, ["fuzz/dist/main.js", ...process.argv.slice(2)]);
