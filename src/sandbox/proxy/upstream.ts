import { once } from "node:events";
import { BlockList, connect, isIP, type Socket } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { connect as connectTls } from "node:tls";
import { type Destination, formatAuthority, isLoopback, normalHost } from "../hosts.ts";
import { toPem } from "../trust/authority.ts";
import { trustedByUser } from "../trust/trust-files.ts";
import { type Connections, peek } from "./connections.ts";

const REPLY_BYTES = 64 * 1024;

export interface UpstreamProxy extends Destination {
  secure: boolean;
  /** The value of Proxy-Authorization. */
  credentials: string | undefined;
}

/** The way out of the machine: direct, or through the proxy that the user's own variables name. */
export class Upstream {
  /** Under kernel isolation, reaches the agent's own loopback. Undefined for a destination that is not there. */
  inside: (to: Destination) => Promise<Socket> | undefined = () => undefined;

  readonly #env: NodeJS.ProcessEnv;
  readonly #connections: Connections;

  constructor(env: NodeJS.ProcessEnv, connections: Connections) {
    this.#env = env;
    this.#connections = connections;
  }

  isProxied(to: Destination): boolean {
    return this.#proxyUrl(to, "https") !== undefined;
  }

  proxyFor(to: Destination, scheme: "http" | "https"): UpstreamProxy | undefined {
    const url = this.#proxyUrl(to, scheme);
    return url === undefined ? undefined : parseProxy(url);
  }

  #proxyUrl(to: Destination, scheme: "http" | "https"): string | undefined {
    const read = (name: string): string | undefined => this.#env[name] || this.#env[name.toUpperCase()] || undefined;
    if (isLoopback(to.host) || isExempt(to, read("no_proxy") ?? "")) return undefined;
    return read(`${scheme}_proxy`) ?? read("all_proxy");
  }

  /** A stream of bytes to the destination. Nothing on it is read or changed. */
  async tunnel(to: Destination, proxy = this.proxyFor(to, to.port === 80 ? "http" : "https")): Promise<Socket> {
    if (proxy === undefined) return this.direct(to);
    const socket = await this.toProxy(proxy);
    const credentials = proxy.credentials === undefined ? "" : `Proxy-Authorization: ${proxy.credentials}\r\n`;
    socket.write(`CONNECT ${formatAuthority(to)} HTTP/1.1\r\nHost: ${formatAuthority(to)}\r\n${credentials}\r\n`);
    const reply = await peek(socket, (bytes) => bytes.includes("\r\n\r\n") || bytes.length > REPLY_BYTES);
    const [head, status] = /^HTTP\/1\.\d (\d{3}).*?\r\n\r\n/s.exec(reply?.toString("latin1") ?? "") ?? [];
    if (head === undefined || !status?.startsWith("2")) {
      socket.destroy();
      throw new Error(`your proxy at ${formatAuthority(proxy)} answered ${status ?? "nothing"}`);
    }
    socket.read(head.length);
    return socket;
  }

  async direct(to: Destination): Promise<Socket> {
    const inside = this.inside(to);
    return inside === undefined ? this.#dial(to) : this.#connections.track(await inside);
  }

  #dial({ host, port }: Destination): Promise<Socket> {
    return ready(this.#connections.track(connect({ host, port, allowHalfOpen: true, noDelay: true })), "connect");
  }

  async toProxy(proxy: UpstreamProxy): Promise<Socket> {
    const socket = await this.#dial(proxy);
    return proxy.secure ? this.secure(socket, proxy.host) : socket;
  }

  /** Starts TLS, trusting what the user trusts. */
  async secure(socket: Socket, host: string): Promise<Socket> {
    const ca = trustedByUser(this.#env).map(toPem);
    const secured = connectTls({ socket, host, servername: isIP(host) === 0 ? host : undefined, ca });
    return ready(this.#connections.track(secured), "secureConnect");
  }
}

/** The ports of any proxies that the user runs on this machine's loopback. */
export function userProxyPorts(env: NodeJS.ProcessEnv): number[] {
  return Object.entries(env).flatMap(([name, value = ""]) => {
    const [, host = "", port] = /([^/@]+):(\d+)\/?$/.exec(/^(https?|all)_proxy$/i.test(name) ? value : "") ?? [];
    return isLoopback(normalHost(host)) ? [Number(port)] : [];
  });
}

async function ready(socket: Socket, event: string): Promise<Socket> {
  const closed = new AbortController();
  socket.once("close", () => closed.abort());
  await once(socket, event, { signal: closed.signal });
  return socket;
}

function parseProxy(value: string): UpstreamProxy {
  const text = value.includes("://") ? value : `http://${value}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The value is not quoted, as it may hold a password.
  if (url === undefined || !/^https?:$/.test(url.protocol)) {
    throw new Error("your proxy variable is not an http:// or https:// URL");
  }
  const secure = url.protocol === "https:";
  const login = Buffer.from(`${percentDecode(url.username)}:${percentDecode(url.password)}`);
  return {
    host: normalHost(url.hostname),
    port: Number(url.port || (secure ? 443 : 80)),
    secure,
    credentials: login.length > 1 ? `Basic ${login.toString("base64")}` : undefined,
  };
}

/** NO_PROXY as most clients read it: `*`, names with their subdomains, addresses and ranges, each perhaps with a port. */
function isExempt({ host, port }: Destination, list: string): boolean {
  return list.split(/[\s,]+/).some((entry) => {
    if (entry === "*") return true;
    if (entry.includes("/")) return isInRange(host, entry);
    const [, name = entry, digits] = isIP(entry) === 6 ? [] : (/^(.*):(\d+)$/.exec(entry) ?? []);
    const suffix = normalHost(name).replace(/^\*?\./, "");
    return suffix !== "" && Number(digits ?? port) === port && `.${host}`.endsWith(`.${suffix}`);
  });
}

function isInRange(host: string, range: string): boolean {
  const [network = "", length = ""] = range.split("/");
  const version = isIP(network);
  if (version === 0 || isIP(host) !== version || !/^\d+$/.test(length)) return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(network, Math.min(Number(length), version === 4 ? 32 : 128), family);
  return list.check(host, family);
}
