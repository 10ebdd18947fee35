import { spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { openSandbox, type Sandbox, type SandboxOptions } from "../../src/sandbox/sandbox.ts";
import type { ServedTwin, TwinRequest } from "../../src/twins/kit/exchange.ts";
import { testRoot } from "../support/programs.ts";

export const client = (name: string) => join(testRoot, "sandbox/clients", name);

/** A twin that keeps each request and answers `{"ok":true}`, unless `reply` says otherwise. */
export function fakeTwin(name: string, hosts: string[], reply?: ServedTwin["handle"]) {
  const requests: TwinRequest[] = [];
  const twin: ServedTwin = {
    address: {
      name,
      hosts,
      exactHosts: [],
      env: (url) => ({ FAKE_TOKEN: `token-${name}`, FAKE_URL: url ?? `https://${hosts[0]}` }),
    },
    async handle(request) {
      requests.push(request);
      return reply?.(request) ?? { status: 200, headers: { "content-type": "application/json" }, body: '{"ok":true}' };
    },
  };
  return Object.assign(twin, { requests });
}

/** A sandbox that lasts until the current test ends. */
export async function sandboxWith(options: Partial<SandboxOptions>) {
  const defaults = { twins: [], intercept: true, egress: "llm", allowHosts: [], isolation: "proxy" } as const;
  const sandbox = await openSandbox({ ...defaults, ...options });
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** Runs a command as an agent. `parent` adds to the environment that the sandbox starts from. */
export async function runIn(sandbox: Sandbox, argv: string[], parent: NodeJS.ProcessEnv = {}) {
  const [command = "", ...args] = sandbox.launch(argv);
  const child = spawn(command, args, { env: sandbox.env({ PATH: process.env.PATH, ...parent }), stdio: "pipe" });
  const seen = { stdout: "", stderr: "" };
  child.stdin.end();
  child.stdout.on("data", (text) => (seen.stdout += text));
  child.stderr.on("data", (text) => (seen.stderr += text));
  const [code] = await once(child, "close");
  return { code, pid: child.pid, ...seen };
}

/** Listens until the current test ends, and resolves to the port. */
export async function listening(server: Server, host = "127.0.0.1", port = 0) {
  server.on("connection", (socket) => socket.on("error", () => {}));
  await once(server.listen(port, host), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}
