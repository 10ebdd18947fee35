import type { Command } from "commander";
import { check } from "../../run/check.ts";
import { openProject } from "../flags.ts";
import { checkLines } from "../print/check.ts";
import { print, printJson } from "../terminal.ts";

export function define(command: Command): void {
  command
    .argument("[targets...]", "scenario files or folders (default: the project's)")
    .option("--json", "print one JSON document")
    .action(async (targets: string[], flags: { json?: boolean }) => {
      const report = await check(targets, { project: openProject() });
      if (flags.json) printJson(report);
      else print(...checkLines(report));
      process.exitCode = report.ok ? 0 : 1;
    });
}
