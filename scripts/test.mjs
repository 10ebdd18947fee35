// Installs what the tests need, then runs them with loopback as their only network where the system allows it.
import { join } from "node:path";
import { root, run, succeeds } from "./shell.mjs";

await import("./install.mjs");

const vitest = [join(root, "node_modules/vitest/vitest.mjs"), "run", ...process.argv.slice(2)];
const seal = [
  "--net",
  ...(process.getuid?.() === 0 ? [] : ["--map-root-user"]),
  ...["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sealed"],
];

if (process.platform === "linux" && succeeds("unshare", [...seal, "true"])) {
  run("unshare", [...seal, process.execPath, ...vitest]);
} else {
  console.warn("No network namespace is available here, so the tests run with this machine's network.");
  run(process.execPath, vitest);
}
