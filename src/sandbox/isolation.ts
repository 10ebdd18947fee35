import { SetupError, UsageError } from "../errors.ts";
import type { EgressMode } from "./egress-policy.ts";
import type { Method } from "./kernel/namespace.ts";
import { probeKernelIsolation } from "./kernel/probe.ts";

export interface IsolationRequest {
  /** False gives the agent the twins' direct URLs and nothing more. */
  intercept: boolean;
  egress: EgressMode;
  isolation: "auto" | "kernel" | "proxy";
}

export interface IsolationChoice {
  isolation: "kernel" | "proxy" | "none";
  /** One line on what is not enforced, where that is less than the settings would lead a user to expect. */
  notice?: string;
  method?: Method;
}

const UNENFORCED = "a client that ignores the proxy variables can reach real services, unseen";

/** Settles what `isolation` means on this machine. Throws if what was asked for cannot be had. */
export async function chooseIsolation({ intercept, egress, isolation }: IsolationRequest): Promise<IsolationChoice> {
  if (!intercept && isolation === "kernel") {
    throw new UsageError("Kernel isolation needs interception.", {
      hint: "Turn interception on, or use isolation auto.",
    });
  }
  if (!intercept) {
    const notice = `Interception is off, so egress "${egress}" is not enforced and no connection is recorded.`;
    return { isolation: "none", notice: egress === "open" ? undefined : notice };
  }
  if (isolation === "proxy") return { isolation: "proxy" };
  if (isolation === "auto" && egress === "open") {
    return { isolation: "proxy", notice: `Isolation is proxy, as egress is open: ${UNENFORCED}.` };
  }
  const probe = await probeKernelIsolation();
  if (probe.ok) return { isolation: "kernel", method: probe.method };
  if (isolation === "kernel") {
    throw new SetupError(`Kernel isolation is not available: ${probe.reason}.`, { hint: probe.fix });
  }
  const notice = `Isolation is proxy, as kernel isolation is not available (${probe.reason}): ${UNENFORCED}.`;
  return { isolation: "proxy", notice };
}

/** Starts the probe, which takes a process's start, so that it runs while scenarios are planned. */
export function prepareIsolation(request: IsolationRequest): void {
  // The caller meets any error when it asks for the choice.
  chooseIsolation(request).catch(() => {});
}
