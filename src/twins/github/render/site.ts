import type { Incoming } from "../../kit/incoming.ts";
import type { Repo } from "../entities.ts";
import { fullName, type Reading } from "../tables.ts";

/** What rendering needs: the tables, who looks, and the request that links must lead back through. */
export interface Viewing extends Reading {
  request: Pick<Incoming, "origin" | "host">;
}

export type Rendered = Record<string, unknown>;

export const WEB = "https://github.com";

/** Where clients fetch from. At the twin's direct URL that is always the twin, never GitHub. */
export function originOf({ request }: Viewing, host: string, directPath = ""): string {
  return request.host === null ? request.origin + directPath : `https://${host}`;
}

export function apiUrl(viewing: Viewing): string {
  return originOf(viewing, "api.github.com");
}

export function repoUrl(viewing: Viewing, repo: Repo): string {
  return `${apiUrl(viewing)}/repos/${fullName(repo)}`;
}

export function webUrl(repo: Repo): string {
  return `${WEB}/${fullName(repo)}`;
}

export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
