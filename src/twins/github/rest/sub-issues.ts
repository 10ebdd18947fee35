import { z } from "zod";
import { json } from "../../kit/reply.ts";
import { addSubIssue, issueWithId, parentOf, removeSubIssue, subIssuesOf } from "../domain/sub-issues.ts";
import { notFound } from "../errors.ts";
import { renderIssue } from "../render/issues.ts";
import { bodyOf } from "./input.ts";
import { issueAt, operationsOn } from "./operation.ts";
import { paged } from "./paging.ts";

const on = operationsOn("issues");

const link = z.object({ sub_issue_id: z.int(), replace_parent: z.boolean().optional() });

export const subIssueRoutes = [
  on("issues/list-sub-issues", (call) => paged(call, subIssuesOf(call.state, issueAt(call)), renderIssue)),
  on("issues/get-parent", (call) => {
    const parent = parentOf(call.state, issueAt(call));
    if (parent === undefined) throw notFound("No parent issue found");
    return json(renderIssue(call, parent));
  }),
  on(
    "issues/add-sub-issue",
    (call) => {
      const body = bodyOf(call, "Issue", link);
      addSubIssue(call, issueAt(call), issueWithId(call, body.sub_issue_id), body.replace_parent);
      return json(renderIssue(call, issueAt(call)), 201);
    },
    "update",
  ),
  on(
    "issues/remove-sub-issue",
    (call) => {
      removeSubIssue(call, issueAt(call), issueWithId(call, bodyOf(call, "Issue", link).sub_issue_id));
      return json(renderIssue(call, issueAt(call)));
    },
    "update",
  ),
];
