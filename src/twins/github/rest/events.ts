import { json } from "../../kit/reply.ts";
import { rowIn } from "../domain/access.ts";
import { issueOf } from "../domain/issues.ts";
import type { IssueEvent } from "../entities.ts";
import { renderEvent, timelineOf } from "../render/events.ts";
import { renderIssue } from "../render/issues.ts";
import type { Rendered } from "../render/site.ts";
import { issueKey } from "../tables.ts";
import { type Call, issueAt, operationsOn, repoAt } from "./operation.ts";
import { paged, sortedBy } from "./paging.ts";

const on = operationsOn("events");

/** Mentions show on the timeline only. */
function withoutMentions(events: readonly IssueEvent[]): IssueEvent[] {
  return events.filter(({ source }) => source === undefined);
}

function renderWithIssue(call: Call, event: IssueEvent): Rendered {
  return { ...renderEvent(call, event), issue: renderIssue(call, issueOf(call.state, event)) };
}

export const eventRoutes = [
  on("issues/list-events", (call) =>
    paged(call, withoutMentions(call.state.events.by("issue", issueKey(issueAt(call)))), renderEvent),
  ),
  on("issues/list-events-for-repo", (call) => {
    const events = sortedBy(
      withoutMentions(call.state.events.by("repo", repoAt(call).id)),
      ({ createdAt }) => createdAt,
    );
    return paged(call, events, renderWithIssue, { direction: "desc" });
  }),
  on("issues/get-event", (call) =>
    json(renderWithIssue(call, rowIn(call.state.events, repoAt(call), call.param("event_id")))),
  ),
  on("issues/list-events-for-timeline", (call) => {
    const excluded = call.request.query.get("exclude")?.split(",") ?? [];
    const entries = timelineOf(call, issueAt(call)).filter(({ event }) => !excluded.includes(event));
    return paged(
      call,
      sortedBy(entries, ({ at }) => at),
      (_, { event, render }) => ({ ...render(), event }),
    );
  }),
];
