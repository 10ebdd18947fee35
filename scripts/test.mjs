// Installs what the tests need, then runs them with loopback as their only network where the system allows it.
import { join } from "node:path";
import { runNodeSealed } from "./sealed.mjs";
import { root } from "./shell.mjs";

await import("./install.mjs");

runNodeSealed([join(root, "node_modules/vitest/vitest.mjs"), "run", ...process.argv.slice(2)]);
