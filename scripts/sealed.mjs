import { run, succeeds } from "./shell.mjs";

const SEAL = [
  "--net",
  ...(process.getuid?.() === 0 ? [] : ["--map-root-user"]),
  ...["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sealed"],
];

/**
 * Runs Node with loopback as its only network, where the system allows it, so that a slip cannot reach a real vendor.
 * @param {string[]} args
 * @returns {void}
 */
export function runNodeSealed(args) {
  if (process.platform === "linux" && succeeds("unshare", [...SEAL, "true"])) {
    run("unshare", [...SEAL, process.execPath, ...args]);
  } else {
    console.warn("No network namespace is available here, so this runs with the machine's network.");
    run(process.execPath, args);
  }
}
