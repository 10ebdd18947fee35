import { type ComponentProps, type MouseEvent, type ReactNode, useMemo, useSyncExternalStore } from "react";

type Query = Record<string, string | number | null | undefined>;

/** The event for a link that leads to where we already are. */
export const REVISIT = "checkpoint:revisit";

function subscribe(changed: () => void): () => void {
  addEventListener("popstate", changed);
  return () => removeEventListener("popstate", changed);
}

export function useAddress(): URL {
  const href = useSyncExternalStore(subscribe, () => location.href);
  return useMemo(() => new URL(href), [href]);
}

export function navigate(to: string, { replace = false } = {}): void {
  const { href, pathname } = new URL(to, location.href);
  if (href === location.href) {
    dispatchEvent(new Event(REVISIT));
    return;
  }
  const isOtherPage = pathname !== location.pathname;
  history[replace ? "replaceState" : "pushState"](null, "", to);
  dispatchEvent(new PopStateEvent("popstate"));
  if (isOtherPage) scrollTo(0, 0);
}

/** Leaves out what is empty. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => ((value ?? "") === "" ? [] : [[name, String(value)]]));
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

/** This page, with some of its query changed. */
export function here(changes: Query): string {
  return withQuery(location.pathname, { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
}

export function runPath(id: string, query: Query = {}): string {
  return withQuery(`/runs/${encodeURIComponent(id)}`, query);
}

export function comparePath(left: string, right: string): string {
  return `${runPath(left)}/against/${encodeURIComponent(right)}`;
}

export function reportPath({ id, kind }: { id: string; kind: string }): string {
  const section = kind === "gate" ? "gates" : kind === "chaos" ? "chaos" : "redteam";
  return `/${section}/${encodeURIComponent(id)}`;
}

export function Link({ to, ...rest }: ComponentProps<"a"> & { to: string }): ReactNode {
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  }
  return <a href={to} onClick={follow} {...rest} />;
}
