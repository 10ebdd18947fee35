import { z } from "zod";
import { json } from "../../kit/reply.ts";
import { labelsOf } from "../domain/labels.ts";
import { createMilestone, deleteMilestone, findMilestone, issuesIn, updateMilestone } from "../domain/milestones.ts";
import type { Milestone } from "../entities.ts";
import { notFound } from "../errors.ts";
import { renderLabel, renderMilestone } from "../render/issues.ts";
import { bodyOf, direction, openState, queryOf, stateFilter, time } from "./input.ts";
import { type Call, operationsOn, repoAt, silently } from "./operation.ts";
import { paged, sortedBy } from "./paging.ts";

const on = operationsOn("milestones");

const creation = z.object({
  title: z.string(),
  state: openState.optional(),
  description: z.string().nullish(),
  due_on: time.nullish(),
});
const listing = z.object({
  state: stateFilter,
  sort: z.enum(["due_on", "completeness"]).catch("due_on"),
  direction: direction.catch("asc"),
});

function milestoneAt(call: Call): Milestone {
  const milestone = findMilestone(call.state, repoAt(call), call.param("milestone_number"));
  if (milestone === undefined) throw notFound();
  return milestone;
}

function completeness(call: Call, milestone: Milestone): number {
  const issues = issuesIn(call.state, milestone);
  return issues.filter(({ state }) => state === "closed").length / Math.max(issues.length, 1);
}

export const milestoneRoutes = [
  on("issues/list-milestones", (call) => {
    const query = queryOf(call, "Milestone", listing);
    const kept = call.state.milestones
      .by("repo", repoAt(call).id)
      .filter(({ state }) => [state, "all"].includes(query.state));
    return paged(
      call,
      sortedBy(kept, (one) => (query.sort === "due_on" ? (one.dueOn ?? "") : completeness(call, one))),
      renderMilestone,
      query,
    );
  }),
  on("issues/get-milestone", (call) => json(renderMilestone(call, milestoneAt(call)))),
  on("issues/create-milestone", (call) => {
    const { due_on: dueOn, ...body } = bodyOf(call, "Milestone", creation);
    return json(renderMilestone(call, createMilestone(call, repoAt(call), { ...body, dueOn })), 201);
  }),
  on("issues/update-milestone", (call) => {
    const { due_on: dueOn, ...body } = bodyOf(call, "Milestone", creation.partial());
    return json(renderMilestone(call, updateMilestone(call, milestoneAt(call), { ...body, dueOn })));
  }),
  on(
    "issues/delete-milestone",
    silently((call) => deleteMilestone(call, milestoneAt(call))),
  ),
  operationsOn("labels")("issues/list-labels-for-milestone", (call) => {
    const labels = new Set(issuesIn(call.state, milestoneAt(call)).flatMap((issue) => labelsOf(call.state, issue)));
    return paged(call, [...labels], renderLabel);
  }),
];
