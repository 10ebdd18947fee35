// Installs what the tests need, then runs them with loopback as their only network where the system allows it.
import { join } from "node:path";
import { runNodeSealed } from "./sealed.mjs";
import { root } from "./shell.mjs";

/** Suites that load many vendors' SDKs or install packages. They run when named, and all of them with `--heavy`. */
const HEAVY = [
  "test/e2e/examples.test.ts",
  "test/e2e/installed.test.ts",
  "test/e2e/seven-services.test.ts",
  "test/e2e/workspace-packages.test.ts",
  "test/sandbox/clients.test.ts",
  "test/sandbox/real-libraries.test.ts",
  "test/conformance/supabase/supabase.test.ts",
];

await import("./install.mjs");

const given = process.argv.slice(2).flatMap((argument) => (argument === "--heavy" ? HEAVY : argument));
const selection = given.length > 0 ? given : HEAVY.map((file) => `--exclude=${file}`);
runNodeSealed([join(root, "node_modules/vitest/vitest.mjs"), "run", ...selection]);
