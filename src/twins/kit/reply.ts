import type { TwinError } from "./errors.ts";

/** What a route answers. It holds `json` or `body`, or neither. */
export interface Reply {
  status: number;
  headers?: Record<string, string>;
  json?: unknown;
  body?: string | Uint8Array;
  /** Set to false for a failure under a status that says success. */
  ok?: boolean;
  /** Stands in the trace for a body that is not readable as it is sent. */
  traced?: unknown;
  /** The refusal that this reply renders. The kit sets it. */
  error?: TwinError;
}

export function json(value: unknown, status = 200, headers?: Record<string, string>): Reply {
  return { status, headers, json: value };
}

export function noContent(): Reply {
  return { status: 204 };
}

export function content(body: string | Uint8Array, type: string, status = 200): Reply {
  return { status, headers: { "content-type": type }, body };
}
