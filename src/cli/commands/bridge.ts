import type { Command } from "commander";
import { serveBridge } from "../bridge/serve.ts";
import { interruption } from "../interrupt.ts";
import { reserveStdout } from "../reserve-stdout.ts";

export function define(command: Command): void {
  command.action(() => serveBridge(process.stdin, reserveStdout(), interruption()));
}
