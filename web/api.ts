import { createContext, useCallback, useEffect, useState } from "react";
import type { About } from "../src/dashboard/app.ts";

const KEY = "checkpoint.token";

export const AboutContext = createContext<About>({ project: "", version: "", read_only: true, model: "" });

export function keepToken(token: string): void {
  localStorage.setItem(KEY, token);
}

/** Takes the token out of the address bar, so that a copied link does not carry it. */
export function takeTokenFromAddress(): boolean {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return false;
  keepToken(token);
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

export class ApiError extends Error {
  /** 0 if the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Rejects only with an ApiError. With a body it is a POST. */
export async function request<Value>(path: string, body?: object): Promise<Value> {
  // A header with any other character would not be sent at all.
  const token = (localStorage.getItem(KEY) ?? "").replace(/[^ -~]/g, "?");
  const init = { method: body ? "POST" : "GET", body: JSON.stringify(body) };
  try {
    const response = await fetch(`/api${path}`, { ...init, headers: { authorization: `Bearer ${token}` } });
    const value = await response.json();
    if (!response.ok) throw new ApiError(response.status, value.error);
    return value;
  } catch (error) {
    throw error instanceof ApiError
      ? error
      : new ApiError(0, "The dashboard does not answer. Is `checkpoint view` running?");
  }
}

export interface Loading<Value> {
  /** The last that arrived, which stays while the next is on its way. */
  data?: Value;
  error?: ApiError;
  reload(): void;
}

/** Asks again each `everyMs` while the tab is visible. A null path asks for nothing. */
export function useApi<Value>(path: string | null, everyMs?: (latest: Value) => number | undefined): Loading<Value> {
  const [state, setState] = useState<{ data?: Value; error?: ApiError }>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((count) => count + 1), []);

  useEffect(() => {
    if (path === null) return;
    let isWanted = true;
    request<Value>(path).then(
      (data) => isWanted && setState({ data }),
      (error: ApiError) => isWanted && setState(({ data }) => ({ data, error })),
    );
    return () => {
      isWanted = false;
    };
  }, [path, round]);

  const wait = state.data === undefined ? undefined : everyMs?.(state.data);
  useEffect(() => {
    if (wait === undefined) return;
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      reload();
    }, wait);
    return () => clearInterval(timer);
  }, [state, wait, reload]);

  return { ...state, reload };
}

/** For a list that new entries may join. */
export function regularly(): number {
  return 2000;
}

export function whileRunning({ status }: { status: string }): number | undefined {
  if (status === "running") return 1000;
  return status === "finished" ? undefined : 5000;
}
