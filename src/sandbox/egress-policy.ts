import { isIPv6 } from "node:net";
import { UsageError } from "../errors.ts";
import { type Destination, globToRegExp, isLoopback, LOCAL_HOSTS, normalHost } from "./hosts.ts";
import { isModelProvider } from "./model-hosts.ts";

export type EgressMode = "llm" | "open" | "none";

interface HostPattern {
  glob: string;
  host: RegExp;
  port: number | undefined;
}

/** Which places other than the twins an agent may reach. */
export class EgressPolicy {
  readonly #mode: EgressMode;
  readonly #allowed: readonly HostPattern[];

  constructor(mode: EgressMode, allowHosts: readonly string[]) {
    this.#mode = mode;
    this.#allowed = allowHosts.map(parseHostPattern);
  }

  /** The ports that `allow_hosts` names. */
  get namedPorts(): number[] {
    return this.#allowed.flatMap(({ port }) => port ?? []);
  }

  /** The entries of `allow_hosts` that are not globs. */
  get named(): { host: string; port: number | undefined }[] {
    return this.#allowed.filter(({ glob }) => !/[*?]/.test(glob)).map(({ glob, port }) => ({ host: glob, port }));
  }

  allows({ host, port }: Destination): boolean {
    if (this.#mode === "open") return true;
    if (this.#mode === "llm" && (isLoopback(host) || isModelProvider(host))) return true;
    const spellings = LOCAL_HOSTS.includes(host) ? LOCAL_HOSTS : [host];
    return this.#allowed.some(
      (pattern) => (pattern.port ?? port) === port && spellings.some((name) => pattern.host.test(name)),
    );
  }
}

/** Reads an entry of `allow_hosts`: a name or glob, and perhaps a port. Throws if it could never match. */
export function parseHostPattern(text: string): HostPattern {
  const entry = isIPv6(text.trim()) ? `[${text.trim()}]` : text.trim();
  const [, host, digits] = /^(\[[0-9a-f:.]+\]|[\w.*?-]+)(?::(\d+))?$/i.exec(entry) ?? [];
  const port = digits === undefined ? undefined : Number(digits);
  if (host === undefined || port === 0 || (port ?? 0) > 65_535) {
    throw new UsageError(`${JSON.stringify(text)} is not a host to allow.`, {
      hint: "Write a name or a glob with no scheme or path, such as example.com, *.example.com or db.internal:5432.",
    });
  }
  return { glob: normalHost(host), host: globToRegExp(normalHost(host)), port };
}
