import type { ClientRequest, IncomingMessage } from "node:http";
import type { ClientHttp2Session, OutgoingHttpHeaders } from "node:http2";
import { formatAuthority, type HostList, matchLength, parseAuthority } from "../hosts.ts";
import { UNDER_WAY_PATH } from "../shim-settings.ts";

// Not imported: the bundler would hand over copies, and it is the modules themselves that must change.
const channels: typeof import("node:diagnostics_channel") = require("node:diagnostics_channel");
const http2: typeof import("node:http2") = require("node:http2");
const net: typeof import("node:net") = require("node:net");

/** Tells the sandbox that a request has begun, and gives the function that tells it of the end. */
type Report = (protocol: string, authority: string) => () => void;

interface UndiciRequest {
  origin: string | URL;
  method: string;
  upgrade: string | null;
}

const LOOK_MS = 50;

function reportFetches(report: Report): void {
  const ends = new WeakMap<UndiciRequest, () => void>();
  const on = (event: string, listener: (request: UndiciRequest) => void): void =>
    channels.subscribe(`undici:request:${event}`, (message) =>
      listener((message as { request: UndiciRequest }).request),
    );
  on("create", (request) => {
    if (request.upgrade || request.method === "CONNECT" || !URL.canParse(String(request.origin))) return;
    const { protocol, host } = new URL(request.origin);
    ends.set(request, report(protocol, host));
  });
  on("headers", (request) => request.method === "GET" && ends.get(request)?.());
  for (const event of ["trailers", "error"]) on(event, (request) => ends.get(request)?.());
}

function reportHttp(report: Report): void {
  channels.subscribe("http.client.request.start", (message) => {
    const { request } = message as { request: ClientRequest & { res?: IncomingMessage | null } };
    if (request.method === "CONNECT" || request.hasHeader("upgrade")) return;
    const end = report(request.protocol, String(request.getHeader("host") ?? request.host));
    // A listener for the response would keep Node from discarding one that the agent does not want.
    const timer = setInterval(() => {
      const { res, method, destroyed } = request;
      if (!destroyed && !(res && (res.complete || method === "GET" || "content-length" in res.headers))) return;
      clearInterval(timer);
      end();
    }, LOOK_MS).unref();
  });
}

/** Node 20 has no channel for HTTP/2, which Bedrock's SDK speaks. */
function reportHttp2(report: Report): void {
  const { connect } = http2;
  const reporting = (...args: Parameters<typeof connect>): ClientHttp2Session => {
    const session = connect(...args);
    if (!URL.canParse(String(args[0]))) return session;
    const { protocol, host } = new URL(args[0]);
    const { request } = session;
    session.request = (headers?: OutgoingHttpHeaders, ...rest: unknown[]) => {
      const stream = Reflect.apply(request, session, [headers, ...rest]);
      // Without TLS it is gRPC to a local server, such as a work queue, whose polls never end.
      if (protocol !== "https:") return stream;
      const end = report(protocol, host);
      if ((headers?.[":method"] ?? "GET") === "GET") stream.once("response", end);
      return stream.once("close", end);
    };
    return session;
  };
  Reflect.set(http2, "connect", Object.defineProperties(reporting, Object.getOwnPropertyDescriptors(connect)));
}

/**
 * The sandbox cannot see a request that goes to loopback or is dialled directly, nor the end of an encrypted reply.
 * So each request to a server other than a twin holds a connection to the sandbox open for as long as it lasts.
 */
export function reportRequests(proxyPort: number, twinHosts: HostList): void {
  const report: Report = (protocol, authority) => {
    const to = parseAuthority(authority, protocol === "https:" ? 443 : 80);
    if (to === undefined || matchLength(twinHosts, to.host) > 0) return () => {};
    const socket = net.connect(proxyPort, "127.0.0.1").on("error", () => {});
    socket
      .unref()
      .resume()
      .write(`GET ${UNDER_WAY_PATH}${formatAuthority(to)} HTTP/1.0\r\n\r\n`);
    return () => void socket.end();
  };
  reportFetches(report);
  reportHttp(report);
  reportHttp2(report);
}
