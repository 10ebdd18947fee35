import { execFileSync } from "node:child_process";

/** Tests start the built CLI and the built shims, so they must match the source. */
export default function buildOnce() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
