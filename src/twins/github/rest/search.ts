import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import type { Reply } from "../../kit/reply.ts";
import { unprocessable } from "../errors.ts";
import { renderUser } from "../render/accounts.ts";
import { renderCommit, renderEntry } from "../render/git.ts";
import { renderIssue } from "../render/issues.ts";
import { renderRepo } from "../render/repos.ts";
import type { Rendered } from "../render/site.ts";
import { type FoundFile, searchCode, searchCommits } from "../search/code.ts";
import { searchAccounts, searchRepos } from "../search/directory.ts";
import { searchIssues } from "../search/issues.ts";
import { direction, queryOf } from "./input.ts";
import { type Call, formatOf, type GitHubRoute, operationsOn } from "./operation.ts";
import { paged, pageSizeOf } from "./paging.ts";

const MOST_RESULTS = 1000;

const searching = z.object({ q: z.string(), sort: z.string().optional(), order: direction.optional() });

function found<Item>(
  call: Call,
  items: readonly Item[],
  render: (call: Call, item: Item) => Rendered,
  extras?: Rendered,
): Reply {
  if ((Number(call.request.query.get("page") ?? 1) - 1) * pageSizeOf(call) >= MOST_RESULTS) {
    throw unprocessable("Only the first 1000 search results are available");
  }
  const wrap = (page: unknown[]): unknown => ({
    total_count: items.length,
    incomplete_results: false,
    items: page,
    ...extras,
  });
  return paged(call, items.slice(0, MOST_RESULTS), (_, item) => ({ ...render(call, item), score: 1 }), { wrap });
}

function search(
  resource: string,
  operation: string,
  handle: (call: Call, query: z.infer<typeof searching>) => Reply,
): GitHubRoute {
  return operationsOn(resource)(operation, (call) => handle(call, queryOf(call, "Search", searching)));
}

/** The first line that holds each term. */
function textMatches({ text }: FoundFile, terms: readonly string[], object_url: unknown): Rendered[] {
  return terms.flatMap((term) => {
    const fragment = text.split("\n").find((line) => line.toLowerCase().includes(term.toLowerCase()));
    if (fragment === undefined) return [];
    const start = fragment.toLowerCase().indexOf(term.toLowerCase());
    const match = { text: fragment.slice(start, start + term.length), indices: [start, start + term.length] };
    return { object_url, object_type: "FileContent", property: "content", fragment, matches: [match] };
  });
}

export const searchRoutes = [
  search("issues", "search/issues-and-pull-requests", (call, query) => {
    if (call.request.query.get("search_type")) throw gap("semantic search");
    return found(call, searchIssues(call, query.q, query), renderIssue, { search_type: "lexical" });
  }),
  search("repos", "search/repos", (call, query) => found(call, searchRepos(call, query.q, query), renderRepo)),
  search("users", "search/users", (call, query) =>
    found(
      call,
      searchAccounts(call, query.q, query).map(({ login }) => login),
      renderUser,
    ),
  ),
  search("commits", "search/commits", (call, query) =>
    found(call, searchCommits(call, query.q, query), (_, commit) => ({
      ...renderCommit(call, commit.repo, commit),
      repository: renderRepo(call, commit.repo),
    })),
  ),
  search("files", "search/code", (call, query) => {
    const { files, terms } = searchCode(call, query.q);
    return found(call, files, (_, file) => {
      const { name, path, sha, url, git_url, html_url } = renderEntry(call, file.repo, file.revision, file);
      const text_matches = formatOf(call) === "text-match" ? textMatches(file, terms, url) : undefined;
      return { name, path, sha, url, git_url, html_url, repository: renderRepo(call, file.repo), text_matches };
    });
  }),
];
