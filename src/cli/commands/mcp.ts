import type { Command } from "commander";
import { serveMcp } from "../../mcp/index.ts";
import { interruption } from "../interrupt.ts";
import { reserveStdout } from "../reserve-stdout.ts";
import { printAside } from "../terminal.ts";

export function define(command: Command): void {
  command.action(async () => {
    if (process.stdin.isTTY) printAside("This serves an MCP client over stdin and stdout. Ctrl-C ends it.");
    await serveMcp(process.stdin, reserveStdout(), interruption());
  });
}
