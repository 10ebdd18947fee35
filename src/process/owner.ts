import { systemCode } from "../errors.ts";
import { pidScope, startTimeOf } from "./process-table.ts";

/** Plain data that names the process which is doing some work. */
export interface Owner {
  pid: number;
  startedAt: number;
  scope: string;
}

export function thisProcess(): Owner {
  return { pid: process.pid, startedAt: startTimeOf(process.pid), scope: pidScope() };
}

/** Of a process from another machine, boot or container, nothing can be told. */
export function stateOfOwner({ pid, startedAt, scope }: Owner): "running" | "ended" | "unknown" {
  if (scope !== pidScope()) return "unknown";
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== "EPERM") return "ended";
  }
  // Only Linux tells cheaply whether the pid has gone to another process since.
  return process.platform !== "linux" || startTimeOf(pid) === startedAt ? "running" : "ended";
}
