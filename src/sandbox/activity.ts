import { type Destination, formatAuthority } from "./hosts.ts";

/** What the sandbox knows of the agent's work just now. Times are those of `performance.now()`. */
export interface Work {
  /** What is under way, such as "a call to github". */
  underWay: string | undefined;
  lastSeen: number;
  /** Until then, a reply that we cannot read may only have paused. */
  unsureUntil: number;
}

/** An encrypted connection, whose requests can only be inferred. */
export interface Tunnel {
  readonly to: Destination;
  readonly isWaiting: boolean;
  /** When the last part of a reply came, unless that reply is known to be whole. */
  readonly lastReply: number | undefined;
  /** When anything last came from the server. */
  readonly lastHeard: number;
  markAnswered(): void;
}

/** On an encrypted connection that stays open, a stream that has paused looks like a reply that has ended. */
const LONGEST_PAUSE_MS = 15_000;
/** A shim's report may be read after the reply that it is about. */
const REPORT_DELAY_MS = 1000;

const requestTo = (to: Destination): string => `a request to ${formatAuthority(to)}`;

/** Follows one run's calls to twins and its requests to other servers, any of which may be a model. */
export class Activity {
  readonly tunnels = new Set<Tunnel>();
  readonly #open = new Set<{ what: string }>();
  readonly #calls: () => number;
  #callsSeen = 0;
  #lastSeen = 0;

  /** `calls` counts the twins' calls, of which some come over a WebSocket and not as requests. */
  constructor(calls: () => number = () => 0) {
    this.#calls = calls;
  }

  touch(): void {
    this.#lastSeen = performance.now();
  }

  /** The work lasts until the function that this returns is first called. */
  begin(what: string): () => void {
    const work = { what };
    this.#open.add(work);
    this.touch();
    return () => void (this.#open.delete(work) && this.touch());
  }

  beginRequest(to: Destination): () => void {
    return this.begin(requestTo(to));
  }

  /** A shim sees a request's end in the clear, which settles what the tunnel that carried it left in doubt. */
  beginReported(to: Destination): () => void {
    const end = this.beginRequest(to);
    const since = performance.now() - REPORT_DELAY_MS;
    return () => {
      const [carrier] = [...this.tunnels]
        .filter((tunnel) => requestTo(tunnel.to) === requestTo(to) && tunnel.lastHeard > since)
        .filter(({ isWaiting, lastReply }) => isWaiting || lastReply !== undefined)
        .sort((one, other) => other.lastHeard - one.lastHeard);
      carrier?.markAnswered();
      end();
    };
  }

  now(): Work {
    if (this.#calls() > this.#callsSeen) this.touch();
    this.#callsSeen = this.#calls();
    const tunnels = [...this.tunnels];
    const waiting = tunnels.find(({ isWaiting }) => isWaiting);
    const [open] = this.#open;
    return {
      underWay: open?.what ?? (waiting && requestTo(waiting.to)),
      lastSeen: this.#lastSeen,
      unsureUntil: Math.max(0, ...tunnels.map(({ lastReply = -Infinity }) => lastReply + LONGEST_PAUSE_MS)),
    };
  }
}
