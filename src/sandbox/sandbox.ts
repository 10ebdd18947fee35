import type { Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { SetupError, UsageError } from "../errors.ts";
import type { Egress, Gap } from "../record/trace.ts";
import type { ServedTwin } from "../twins/kit/exchange.ts";
import { type EgressMode, EgressPolicy } from "./egress-policy.ts";
import { agentEnvironment, type DirectTwin } from "./environment.ts";
import { Journal } from "./journal.ts";
import { Connections } from "./proxy/connections.ts";
import { directServer } from "./proxy/http-server.ts";
import { Router } from "./proxy/router.ts";
import { Upstream } from "./proxy/upstream.ts";
import { currentAuthority } from "./trust/authority.ts";
import { trustFiles } from "./trust/trust-files.ts";

export { type ServeOptions, serveTwin, type TwinServer } from "./serve-twin.ts";

export interface SandboxOptions {
  twins: readonly ServedTwin[];
  /** False gives the agent the twins' direct URLs and nothing more. */
  intercept: boolean;
  egress: EgressMode;
  allowHosts: readonly string[];
  isolation: "auto" | "kernel" | "proxy";
  /** The proxy's port. The twins' direct URLs then take the ports after it, in order. Default: any free ports. */
  port?: number;
}

/** One run's way to its twins, and to whatever else it is allowed. */
export interface Sandbox {
  readonly isolation: "kernel" | "proxy" | "none";
  /** These three are complete once `close` has resolved. */
  readonly egress: Egress[];
  readonly gaps: Gap[];
  readonly warnings: string[];
  /** The agent's whole environment. */
  env(parent: NodeJS.ProcessEnv): Record<string, string>;
  /** What to start so that this command runs in the sandbox. */
  launch(argv: readonly string[]): string[];
  /** The twin's direct URL, on plain HTTP. */
  twinUrl(name: string): string;
  /** Connects to a server that the agent runs on its loopback. */
  connect(port: number): Promise<Socket>;
  /** Ends every connection. */
  close(): Promise<void>;
}

export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  const connections = new Connections();
  try {
    return await open(options, connections);
  } catch (error) {
    connections.close();
    throw error;
  }
}

async function open(options: SandboxOptions, connections: Connections): Promise<Sandbox> {
  const { twins, intercept, port } = options;
  if (options.isolation === "kernel") throw new SetupError("Kernel isolation is not available.");
  const policy = new EgressPolicy(options.egress, options.allowHosts);
  const journal = new Journal();
  const authority = currentAuthority();
  const router = new Router({ twins, policy, authority, connections, journal });
  const proxyPort = intercept ? await connections.listen((socket) => void router.accept(socket), port) : undefined;

  const direct: DirectTwin[] = [];
  for (const [index, twin] of twins.entries()) {
    const server = directServer(twin);
    const bound = await connections.listen((socket) => server.emit("connection", socket), port && port + 1 + index);
    router.directPorts.set(bound, twin);
    direct.push({ address: twin.address, url: `http://127.0.0.1:${bound}` });
  }

  return {
    isolation: intercept ? "proxy" : "none",
    egress: journal.egress,
    warnings: journal.warnings,
    get gaps() {
      return journal.gaps;
    },
    env: (parent) =>
      agentEnvironment(parent, direct, proxyPort ? { proxyPort, trust: trustFiles(authority, parent) } : undefined),
    launch: (argv) => [...argv],
    twinUrl(name) {
      const twin = direct.find(({ address }) => address.name === name);
      if (twin === undefined) throw new UsageError(`This sandbox has no twin named ${JSON.stringify(name)}.`);
      return twin.url;
    },
    connect: (agentPort) => new Upstream({}, connections).direct({ host: "localhost", port: agentPort }),
    async close() {
      // What the agent sent just before it exited, such as a TLS alert, may not have been read yet.
      for (let turn = 0; turn < 3; turn++) await nextTurn();
      connections.close();
      journal.settle();
    },
  };
}
