// Preloaded into the agent's Node processes, because most Node clients ignore the proxy variables.
// It sends connections to a twin's host to the sandbox, and asks the sandbox about all others.
import type { LookupFunction, Socket, TcpNetConnectOpts } from "node:net";
import type { SecureContextOptions, TLSSocket } from "node:tls";

const net: typeof import("node:net") = require("node:net");
const tls: typeof import("node:tls") = require("node:tls");
const { readFileSync }: typeof import("node:fs") = require("node:fs");
const hosts: typeof import("./hosts.ts") = require("./hosts.ts");
const { ASK_PATH, SHIM_VARIABLES }: typeof import("./shim-settings.ts") = require("./shim-settings.ts");

type Options = Partial<TcpNetConnectOpts> & { path?: string; servername?: string };

const proxyPort = Number(process.env[SHIM_VARIABLES.port]);
const authorityFile = process.env[SHIM_VARIABLES.authority];
const listIn = (name: string): string[] => (process.env[name] ?? "").split(",").filter(Boolean);
const twinHosts = { hosts: listIn(SHIM_VARIABLES.hosts), exactHosts: listIn(SHIM_VARIABLES.exactHosts) };

const toLoopback: LookupFunction = (_host, { all }, done) => {
  process.nextTick(() => (all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4)));
};

/** `connect` takes options, a port and host, or the array that Node has already made of those. */
function readArguments(args: unknown[]): { options: Options; listener: unknown } {
  const given: unknown[] = Array.isArray(args[0]) ? args[0] : args;
  const [first, second] = given;
  const listener = given.find((item) => typeof item === "function");
  if (typeof first === "object" && first !== null) return { options: first, listener };
  return { options: { port: Number(first), host: typeof second === "string" ? second : undefined }, listener };
}

function ask(place: string, answer: (allowed: boolean) => void): void {
  let reply = "";
  const socket = net.connect(proxyPort, "127.0.0.1");
  socket.write(`GET ${ASK_PATH}${encodeURI(place).replace(/%5B(.*)%5D/, "[$1]")} HTTP/1.0\r\n\r\n`);
  socket.on("data", (chunk) => {
    reply += chunk;
  });
  // With the sandbox gone there is no reply, and so no permission.
  socket.on("error", () => {}).on("close", () => answer(reply.startsWith("HTTP/1.1 204")));
}

function patchConnect(): void {
  const original = net.Socket.prototype.connect;
  net.Socket.prototype.connect = function connect(this: Socket, ...args: unknown[]): Socket {
    const { options, listener } = readArguments(args);
    const host = hosts.normalHost(String(options.host || "localhost"));
    const port = Number(options.port);
    if (options.path || !(port > 0) || host === "0.0.0.0" || hosts.LOCAL_HOSTS.includes(host)) {
      return Reflect.apply(original, this, args);
    }

    // A client that resolved the name itself dials an address, and names the host only to TLS.
    const name = net.isIP(host) === 0 ? host : hosts.normalHost(options.servername || host);
    if (hosts.WEB_PORTS.includes(port) && hosts.matchLength(twinHosts, name) > 0) {
      if (this instanceof tls.TLSSocket) nameHost(this, name);
      // The host stays, so that certificate checks and connection pools work as they would.
      const redirected = { ...options, host: name, port: proxyPort, lookup: toLoopback, localAddress: undefined };
      return Reflect.apply(original, this, [redirected, listener]);
    }

    const place = hosts.formatAuthority({ host, port });
    // Writes wait for "connect" while this is set.
    Reflect.set(this, "connecting", true);
    ask(place, (allowed) => {
      if (this.destroyed) return;
      const message = `Checkpoint's sandbox denied a connection to ${place}. To allow it, pass --allow-host ${place}.`;
      try {
        if (!allowed) throw Object.assign(new Error(message), { code: "ECONNREFUSED", syscall: "connect" });
        Reflect.apply(original, this, args);
      } catch (error) {
        this.destroy(error instanceof Error ? error : undefined);
      }
    });
    return this;
  };
}

/** `tls.connect` sends no server name unless it is given one, and the sandbox needs it to choose the twin. */
function nameHost(socket: TLSSocket, host: string): void {
  Reflect.apply(Reflect.get(socket, "setServername"), socket, [host]);
}

/** A client's own `ca` replaces every other root, NODE_EXTRA_CA_CERTS included. */
function patchTrust(file: string): void {
  const original = tls.createSecureContext;
  let authority: Buffer | undefined;
  tls.createSecureContext = (options?: SecureContextOptions) => {
    if (!options?.ca) return original(options);
    authority ??= readFileSync(file);
    return original({ ...options, ca: [options.ca, authority].flat() });
  };
}

if (proxyPort > 0) patchConnect();
if (authorityFile !== undefined) patchTrust(authorityFile);
