// Installs, builds and runs the benchmarks: all of them, or those named.
import { join } from "node:path";
import { installNodePackages, root, run } from "./shell.mjs";

installNodePackages(root);
installNodePackages(join(root, "bench"));
run(process.execPath, ["scripts/build.mjs"]);

const { build } = await import("esbuild");
const entryPoints = ["bench/main.ts", "bench/emulate-server.ts"];
await build({
  absWorkingDir: root,
  entryPoints,
  outdir: "dist/bench",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});

// A large bundle of certificates triples Node's own start, which would flatter every ratio to it.
delete process.env.NODE_EXTRA_CA_CERTS;
run(process.execPath, ["dist/bench/main.js", ...process.argv.slice(2)]);
