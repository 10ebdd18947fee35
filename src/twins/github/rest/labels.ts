import { z } from "zod";
import { json, type Reply } from "../../kit/reply.ts";
import { addLabels, removeLabel, setLabels } from "../domain/issues.ts";
import { createLabel, deleteLabel, labelNamed, labelsOf, updateLabel } from "../domain/labels.ts";
import type { Issue, Label } from "../entities.ts";
import { renderLabel } from "../render/issues.ts";
import { bodyOf, validated } from "./input.ts";
import { type Call, issueAt, operationsOn, repoAt, silently } from "./operation.ts";
import { paged, sortedBy } from "./paging.ts";

const on = operationsOn("labels");
const onIssues = operationsOn("issues");

export const labelNames = z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]));

const creation = z.object({ name: z.string(), color: z.string().optional(), description: z.string().nullish() });
const changes = creation.partial().extend({ new_name: z.string().optional() });
const labelList = z.object({ labels: labelNames });

/** The list may come bare, or under `labels`. */
function namesIn(call: Call): string[] {
  const body = call.request.json() ?? {};
  return validated("Label", labelList, Array.isArray(body) ? { labels: body } : body).labels;
}

function labelAt(call: Call): Label {
  return labelNamed(call.state, repoAt(call), call.param("name"));
}

function labelsReply(call: Call, issue: Issue): Reply {
  return json(labelsOf(call.state, issue).map((label) => renderLabel(call, label)));
}

export const labelRoutes = [
  on("issues/list-labels-for-repo", (call) => {
    const labels = sortedBy(call.state.labels.by("repo", repoAt(call).id), ({ name }) => name.toLowerCase());
    return paged(call, labels, renderLabel);
  }),
  on("issues/get-label", (call) => json(renderLabel(call, labelAt(call)))),
  on("issues/create-label", (call) =>
    json(renderLabel(call, createLabel(call, repoAt(call), bodyOf(call, "Label", creation))), 201),
  ),
  on("issues/update-label", (call) => {
    const label = labelAt(call);
    const body = bodyOf(call, "Label", changes, ["archived"]);
    return json(renderLabel(call, updateLabel(call, label, { ...body, name: body.new_name ?? body.name })));
  }),
  on(
    "issues/delete-label",
    silently((call) => deleteLabel(call, labelAt(call))),
  ),
  on("issues/list-labels-on-issue", (call) => paged(call, labelsOf(call.state, issueAt(call)), renderLabel)),
  // These change an issue. They neither make nor destroy a record, whatever their methods say.
  onIssues("issues/add-labels", (call) => labelsReply(call, addLabels(call, issueAt(call), namesIn(call))), "update"),
  onIssues("issues/set-labels", (call) => labelsReply(call, setLabels(call, issueAt(call), namesIn(call)))),
  onIssues(
    "issues/remove-label",
    (call) => labelsReply(call, removeLabel(call, issueAt(call), call.param("name"))),
    "update",
  ),
  onIssues(
    "issues/remove-all-labels",
    silently((call) => setLabels(call, issueAt(call), [])),
    "update",
  ),
];
