import { spawnSync } from "node:child_process";

/** Whether a process is running, by the system's own account. One that only waits to be reaped is not. */
export function isRunning(pid: number) {
  const state = spawnSync("ps", ["-o", "state=", "-p", String(pid)], { encoding: "utf8" });
  if (state.error) throw state.error;
  return /^\s*[^\sZ]/.test(state.stdout);
}
