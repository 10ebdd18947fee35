import type { EventDetails, Issue, OnIssue, Repo } from "../entities.ts";
import { type Acting, issueKey, type Reading } from "../tables.ts";
import { now } from "../time.ts";
import { findRepo, repoOf } from "./access.ts";

export function recordEvent(acting: Acting, { repoId, number }: OnIssue, event: string, details?: EventDetails): void {
  const { state, ids, actor } = acting;
  const id = ids.next("event", 90_001);
  state.events.put({ id, repoId, number, event, actor: actor.login, createdAt: now(acting), ...details });
}

const REPO = String.raw`([\w-]{1,39})/([\w.-]{1,100})`;
const REFERENCE = String.raw`(?:https://github\.com/${REPO}/(?:issues|pull)/|(?:${REPO})?#)(\d+)\b`;
const MENTION = new RegExp(String.raw`(?<![\w/&])${REFERENCE}`, "g");
const CLOSING = new RegExp(String.raw`\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+${REFERENCE}`, "gi");

function issuesMatching(reading: Reading, repo: Repo, text: string, pattern: RegExp): Issue[] {
  const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  const issues = Array.from(prose.matchAll(pattern), ([, linkOwner, linkName, owner, name, number = ""]) => {
    const target = findRepo(reading, linkOwner ?? owner ?? repo.owner, linkName ?? name ?? repo.name);
    return (target && reading.state.issues.get(issueKey({ repoId: target.id, number }))) ?? [];
  });
  return [...new Set(issues.flat())];
}

/** The issues that text such as "Fixes #12" promises to close. */
export function issuesClosedBy(reading: Reading, repo: Repo, text: string): Issue[] {
  return issuesMatching(reading, repo, text, CLOSING).filter((issue) => !issue.isPull);
}

/** Puts `source` on the timeline of each issue that the text mentions, once. */
export function recordMentions(acting: Acting, source: OnIssue, text: string | null): void {
  if (text === null || !/#\d|github\.com\//.test(text)) return;
  const key = issueKey(source);
  for (const issue of issuesMatching(acting, repoOf(acting.state, source), text, MENTION)) {
    const isKnown = acting.state.events.by("issue", issueKey(issue)).some((event) => event.source === key);
    if (!isKnown && issueKey(issue) !== key) recordEvent(acting, issue, "cross-referenced", { source: key });
  }
}
