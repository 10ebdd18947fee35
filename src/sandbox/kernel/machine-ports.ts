import { type Destination, isLoopback } from "../hosts.ts";
import { isRunPort } from "../proxy/connections.ts";
import { userProxyPorts } from "../proxy/upstream.ts";
import { tcpSockets } from "./proc-net.ts";

const DNS_PORT = 53;

let atStart: Set<number> | undefined;

/**
 * What was listening on the machine's loopback when this process opened its first namespace: a local model, a
 * database. The user's own proxy and the machine's resolver are left out, as each leads past the egress policy.
 */
export function machinePorts(): Destination[] {
  // The table takes some milliseconds to read, however few sockets there are.
  if (atStart?.size === 0) return [];
  const listening = tcpSockets("listening")
    .map(({ local }) => local)
    .filter(({ host, port }) => isLoopback(host) && port !== DNS_PORT && !isRunPort(port));
  atStart ??= new Set(listening.map(({ port }) => port));
  const proxyPorts = userProxyPorts(process.env);
  // A port that has closed since is the agent's to use.
  return listening.filter(({ port }) => atStart?.has(port) && !proxyPorts.includes(port));
}
