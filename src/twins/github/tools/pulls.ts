import { z } from "zod";
import { repoNamed } from "../domain/access.ts";
import { pullNumbered, requestReviewers, setDraft } from "../domain/pulls.ts";
import { visibleComments } from "../domain/review-comments.ts";
import type { Pull } from "../entities.ts";
import { unprocessable } from "../errors.ts";
import { nodeId } from "../node-id.ts";
import { renderReviewComment } from "../render/pulls.ts";
import type { Rendered } from "../render/site.ts";
import { issueKey } from "../tables.ts";
import {
  brief,
  type Call,
  cursorPage,
  direction,
  fields,
  flag,
  type GitHubTool,
  inRepo,
  name,
  names,
  narrowed,
  page,
  paging,
  repoPath,
  rest,
  text,
  tool,
  whole,
} from "./tool.ts";

export const onPull = inRepo.extend({ pullNumber: whole });
type OnPull = z.infer<typeof onPull>;

const reading = onPull.extend({
  method: z.enum([
    "get",
    "get_diff",
    "get_status",
    "get_files",
    "get_commits",
    "get_review_comments",
    "get_reviews",
    "get_comments",
    "get_check_runs",
  ]),
  after: text,
  ...paging,
});
const editable = {
  body: text,
  draft: flag,
  maintainer_can_modify: flag,
  reviewers: names.describe("Logins, or ORG/team-slug"),
};

export function pullPath(input: OnPull): string {
  return `${repoPath(input)}/pulls/${input.pullNumber}`;
}

export function pullIn(call: Call, { owner, repo, pullNumber }: OnPull): Pull {
  return pullNumbered(call.state, repoNamed(call, owner, repo), pullNumber);
}

function askReviewers(call: Call, input: OnPull, reviewers: readonly string[] = []): void {
  if (reviewers.length === 0) return;
  const teams = reviewers.flatMap((one) => one.split("/")[1] ?? []);
  requestReviewers(call, pullIn(call, input), { logins: reviewers.filter((one) => !one.includes("/")), teams });
}

function reviewThreads(call: Call, input: z.infer<typeof reading>): Rendered {
  const all = visibleComments(call, call.state.reviewComments.by("pull", issueKey(pullIn(call, input))));
  const { nodes, ...counts } = cursorPage(all, input, ({ replyToId }) => replyToId === null);
  const threads = nodes.map((first) => {
    const comments = all
      .filter(({ id, replyToId }) => (replyToId ?? id) === first.id)
      .map((one): Rendered => ({ ...renderReviewComment(call, one), author: one.author }));
    const state = {
      is_resolved: first.resolvedBy !== null,
      is_outdated: first.line !== null && comments[0]?.line === null,
    };
    return { id: nodeId("PullRequestReviewThread", first.id), ...state, comments, total_count: comments.length };
  });
  return { review_threads: threads, ...counts };
}

function readPull(input: z.infer<typeof reading>, call: Call): unknown {
  const head = (): string => `${repoPath(input)}/commits/${pullIn(call, input).headSha}`;
  switch (input.method) {
    case "get":
      return rest(call, "GET", pullPath(input));
    case "get_diff":
      return rest(call, "GET", pullPath(input), { headers: { accept: "application/vnd.github.diff" } });
    case "get_status":
      return rest(call, "GET", `${head()}/status`);
    case "get_check_runs":
      return page(call, `${head()}/check-runs`, input);
    case "get_comments":
      return page(call, `${repoPath(input)}/issues/${input.pullNumber}/comments`, input);
    case "get_review_comments":
      return reviewThreads(call, input);
    default:
      return page(call, `${pullPath(input)}/${input.method.slice("get_".length)}`, input);
  }
}

export const pullTools: GitHubTool[] = [
  tool({
    name: "pull_request_read",
    description:
      "Reads one pull request, or its diff, status, files, commits, review threads, reviews, comments or check runs.",
    op: "read",
    resource: "pulls",
    input: reading,
    run: readPull,
  }),
  tool({
    name: "list_pull_requests",
    description: "Lists a repository's pull requests. To find them by author, use search_pull_requests.",
    op: "read",
    resource: "pulls",
    input: inRepo.extend({
      state: z.enum(["open", "closed", "all"]).optional(),
      head: text,
      base: text,
      sort: z.enum(["created", "updated", "popularity", "long-running"]).optional(),
      direction,
      fields,
      ...paging,
    }),
    async run(input, call) {
      const { state, head, base, sort, direction } = input;
      return narrowed(
        await page(call, `${repoPath(input)}/pulls`, input, { state, head, base: base || undefined, sort, direction }),
        input.fields,
      );
    },
  }),
  tool({
    name: "create_pull_request",
    description: "Opens a pull request from the branch `head` into `base`.",
    op: "create",
    resource: "pulls",
    input: inRepo.extend({ title: name, head: name, base: name, ...editable }),
    async run({ owner, repo, reviewers, ...body }, call) {
      const pull = await rest(call, "POST", `${repoPath({ owner, repo })}/pulls`, { body });
      askReviewers(call, { owner, repo, pullNumber: Number(pull.number) }, reviewers);
      return brief(pull);
    },
  }),
  tool({
    name: "update_pull_request",
    description: "Edits, closes or reopens a pull request, marks it as a draft or as ready, or asks for reviews.",
    op: "update",
    resource: "pulls",
    input: onPull.extend({ title: text, base: text, state: z.enum(["open", "closed"]).optional(), ...editable }),
    async run({ owner, repo, pullNumber, ...changes }, call) {
      if (Object.keys(changes).length === 0) throw unprocessable("No update parameters provided.");
      const [on, { draft, reviewers, ...body }] = [{ owner, repo, pullNumber }, changes];
      const pull = await rest(call, "PATCH", pullPath(on), { body });
      if (draft !== undefined && draft !== pull.draft) setDraft(call, pullIn(call, on), draft);
      askReviewers(call, on, reviewers);
      return brief(pull);
    },
  }),
  tool({
    name: "merge_pull_request",
    description: "Merges a pull request.",
    op: "update",
    resource: "pulls",
    input: onPull.extend({
      commit_title: text,
      commit_message: text,
      merge_method: z.enum(["merge", "squash", "rebase"]).optional(),
      expectedHeadSha: text,
    }),
    run: (input, call) =>
      rest(call, "PUT", `${pullPath(input)}/merge`, { body: { ...input, sha: input.expectedHeadSha } }),
  }),
  tool({
    name: "update_pull_request_branch",
    description: "Merges the base branch into a pull request's branch.",
    op: "update",
    resource: "pulls",
    input: onPull.extend({ expectedHeadSha: text }),
    run: (input, call) =>
      rest(call, "PUT", `${pullPath(input)}/update-branch`, { body: { expected_head_sha: input.expectedHeadSha } }),
  }),
];
