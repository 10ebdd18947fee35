import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import { repoNamed } from "../domain/access.ts";
import { listIssues } from "../domain/issue-lists.ts";
import { issueNumbered } from "../domain/issues.ts";
import { labelsOf } from "../domain/labels.ts";
import { parentOf } from "../domain/sub-issues.ts";
import type { Issue } from "../entities.ts";
import { unprocessable } from "../errors.ts";
import { renderIssue } from "../render/issues.ts";
import type { Rendered } from "../render/site.ts";
import { parseTime } from "../time.ts";
import {
  brief,
  type Call,
  cursorPage,
  fields,
  flag,
  type GitHubTool,
  inRepo,
  name,
  names,
  narrowed,
  page,
  paging,
  reaction,
  refuseUnbuilt,
  repoPath,
  required,
  rest,
  text,
  tool,
  whole,
} from "./tool.ts";

const onIssue = inRepo.extend({ issue_number: whole });
const upper = <Value extends string>(...values: [Value, ...Value[]]): z.ZodType<Value | undefined> =>
  z.preprocess((value) => (typeof value === "string" ? value.toUpperCase() : value), z.enum(values)).optional();

const ORDERS = { CREATED_AT: "created", UPDATED_AT: "updated", COMMENTS: "comments" } as const;

const writing = inRepo.extend({
  method: z.enum(["create", "update"]),
  issue_number: whole.optional(),
  title: text,
  body: text,
  labels: names,
  assignees: names,
  milestone: whole.optional(),
  state: z.enum(["open", "closed"]).optional(),
  state_reason: z.enum(["completed", "not_planned", "duplicate"]).optional(),
  duplicate_of: whole.optional(),
  parent_issue_number: whole.optional(),
  parent_owner: text,
  parent_repo: text,
  type: z.string().nullish(),
  issue_fields: z.array(z.unknown()).optional(),
});

function issuePath(input: z.infer<typeof onIssue>): string {
  return `${repoPath(input)}/issues/${input.issue_number}`;
}

async function writeIssue(input: z.infer<typeof writing>, call: Call): Promise<Rendered> {
  const { owner, repo, title, body, labels, assignees, state, state_reason, parent_issue_number } = input;
  refuseUnbuilt({ type: input.type, issue_fields: input.issue_fields });
  const shared = { title: title || undefined, body, labels, assignees, milestone: input.milestone || undefined };
  if (input.method === "update") {
    if (state === "closed" && state_reason === "duplicate") {
      issueNumbered(call.state, repoNamed(call, owner, repo), required(input.duplicate_of, "duplicate_of"));
    }
    const path = issuePath({ ...input, issue_number: required(input.issue_number, "issue_number") });
    return brief(await rest(call, "PATCH", path, { body: { ...shared, ...(state && { state, state_reason }) } }));
  }
  const issue = await rest(call, "POST", `${repoPath(input)}/issues`, {
    body: { ...shared, title: required(title, "title") },
  });
  if (parent_issue_number) {
    const parent = {
      owner: input.parent_owner ?? owner,
      repo: input.parent_repo ?? repo,
      issue_number: parent_issue_number,
    };
    await rest(call, "POST", `${issuePath(parent)}/sub_issues`, { body: { sub_issue_id: issue.id } });
  }
  return brief(issue);
}

function listedIssue(call: Call, issue: Issue): Rendered {
  const { number, title, body, comments, assignees, author, createdAt: created_at, updatedAt: updated_at } = issue;
  const labels = labelsOf(call.state, issue).map((label) => label.name);
  return {
    number,
    title,
    body,
    state: issue.state.toUpperCase(),
    user: { login: author },
    labels,
    assignees,
    comments,
    created_at,
    updated_at,
  };
}

export const issueTools: GitHubTool[] = [
  tool({
    name: "issue_read",
    description: "Reads one issue, or its comments, sub-issues, parent or labels.",
    op: "read",
    resource: ({ method }) => (method === "get_comments" ? "comments" : "issues"),
    input: onIssue.extend({
      method: z.enum(["get", "get_comments", "get_sub_issues", "get_parent", "get_labels"]),
      ...paging,
    }),
    async run(input, call) {
      const { method, owner, repo, issue_number } = input;
      if (method === "get") return rest(call, "GET", issuePath(input));
      if (method === "get_parent") {
        const parent = parentOf(call.state, issueNumbered(call.state, repoNamed(call, owner, repo), issue_number));
        return { parent: parent ? renderIssue(call, parent) : null };
      }
      if (method !== "get_labels") return page(call, `${issuePath(input)}/${method.slice("get_".length)}`, input);
      const labels = await page(call, `${issuePath(input)}/labels`, { perPage: 100 });
      return { labels, totalCount: labels.length };
    },
  }),
  tool({
    name: "issue_write",
    description: "Creates an issue, or updates one. Labels and assignees replace those it has.",
    op: ({ method }) => (method === "create" ? "create" : "update"),
    resource: "issues",
    input: writing,
    run: writeIssue,
  }),
  tool({
    name: "list_issues",
    description:
      "Lists a repository's issues, open and closed by default. For the next page, pass pageInfo.endCursor as `after`.",
    op: "read",
    resource: "issues",
    input: inRepo.extend({
      state: upper("OPEN", "CLOSED"),
      labels: names,
      since: text,
      orderBy: upper("CREATED_AT", "UPDATED_AT", "COMMENTS"),
      direction: upper("ASC", "DESC"),
      after: text,
      perPage: whole.optional(),
      fields,
      field_filters: z.array(z.unknown()).optional(),
    }),
    run(input, call) {
      refuseUnbuilt({ field_filters: input.field_filters });
      const since = input.since ? parseTime(input.since) : "";
      if (since === undefined) throw unprocessable(`invalid ISO 8601 timestamp: ${input.since}`);
      const wanted = (input.labels ?? []).map((label) => label.toLowerCase());
      const all = listIssues(call.state, repoNamed(call, input.owner, input.repo), {
        state: "all",
        sort: ORDERS[input.orderBy ?? "CREATED_AT"],
      });
      const { nodes, ...counts } = cursorPage(
        input.direction === "ASC" ? all : all.toReversed(),
        input,
        (issue) =>
          !issue.isPull &&
          issue.updatedAt >= since &&
          (!input.state || input.state === issue.state.toUpperCase()) &&
          (wanted.length === 0 ||
            labelsOf(call.state, issue).some((label) => wanted.includes(label.name.toLowerCase()))),
      );
      return {
        issues: narrowed(
          nodes.map((issue) => listedIssue(call, issue)),
          input.fields,
        ),
        ...counts,
      };
    },
  }),
  tool({
    name: "add_issue_comment",
    description: "Comments on an issue or pull request, or reacts to it or to one of its comments.",
    op: "create",
    resource: ({ body }) => (body ? "comments" : "reactions"),
    input: onIssue.extend({ body: text, reaction, comment_id: whole.optional() }),
    async run(input, call) {
      const { body, reaction: content, comment_id } = input;
      if (body && comment_id) throw unprocessable("comment_id cannot be combined with body");
      const subject = comment_id ? `${repoPath(input)}/issues/comments/${comment_id}` : issuePath(input);
      const reacted = content && (await rest(call, "POST", `${subject}/reactions`, { body: { content } }));
      if (reacted && !body) return brief(reacted);
      return brief(
        await rest(call, "POST", `${issuePath(input)}/comments`, { body: { body: required(body, "body") } }),
      );
    },
  }),
  tool({
    name: "update_issue_comment",
    description: "Replaces the text of a comment on an issue or pull request.",
    op: "update",
    resource: "comments",
    input: inRepo.extend({ comment_id: whole, body: name }),
    run: async (input, call) =>
      brief(
        await rest(call, "PATCH", `${repoPath(input)}/issues/comments/${input.comment_id}`, {
          body: { body: input.body },
        }),
      ),
  }),
  tool({
    name: "sub_issue_write",
    description: "Adds a sub-issue to an issue, or removes one. `sub_issue_id` is an id, not a number.",
    op: "update",
    resource: "issues",
    input: onIssue.extend({
      method: z.enum(["add", "remove", "reprioritize"]),
      sub_issue_id: whole,
      replace_parent: flag,
      after_id: whole.optional(),
      before_id: whole.optional(),
    }),
    run(input, call) {
      if (input.method === "reprioritize") throw gap("ordering sub-issues");
      const body = { sub_issue_id: input.sub_issue_id, replace_parent: input.replace_parent };
      const [method, part] = input.method === "add" ? ["POST", "sub_issues"] : ["DELETE", "sub_issue"];
      return rest(call, method, `${issuePath(input)}/${part}`, { body });
    },
  }),
  tool({
    name: "list_issue_types",
    description: "Lists the issue types that an organisation or repository has.",
    op: "read",
    resource: "issues",
    input: z.object({ owner: name, repo: text }),
    async run({ owner, repo }, call) {
      await rest(call, "GET", repo ? repoPath({ owner, repo }) : `/orgs/${encodeURIComponent(owner)}`);
      // Nothing can define one.
      return [];
    },
  }),
];
