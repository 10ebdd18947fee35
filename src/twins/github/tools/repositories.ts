import { z } from "zod";
import { encodePath, type Rendered } from "../render/site.ts";
import {
  brief,
  fields,
  flag,
  type GitHubTool,
  inRepo,
  name,
  narrowed,
  page,
  paging,
  repoPath,
  rest,
  text,
  tool,
} from "./tool.ts";

const tagged = inRepo.extend({ tag: name });

/** A tool that lists what is under a repository's path of the same name. `filters` go into the query. */
function listing(
  toolName: string,
  resource: string,
  filters: Record<string, z.ZodType<string | undefined>> = {},
): GitHubTool {
  return tool({
    name: toolName,
    description: `Lists a repository's ${resource}.`,
    op: "read",
    resource,
    input: inRepo.extend({ ...paging, fields }).extend(filters),
    async run(given, call) {
      const input = given as z.infer<typeof inRepo> & { fields?: string[] } & Record<string, string>;
      const query = Object.fromEntries(Object.keys(filters).map((filter) => [filter, input[filter] || undefined]));
      return narrowed(await page(call, `${repoPath(input)}/${resource}`, given, query), input.fields);
    },
  });
}

export const repositoryTools: GitHubTool[] = [
  listing("list_branches", "branches"),
  listing("list_tags", "tags"),
  listing("list_releases", "releases"),
  listing("list_commits", "commits", { sha: text, path: text, author: text, since: text, until: text }),
  listing("list_repository_collaborators", "collaborators", {
    affiliation: z.enum(["outside", "direct", "all"]).optional(),
  }),
  tool({
    name: "get_commit",
    description: "Reads a commit by its id, branch or tag. `detail` says how much to give of the files it changed.",
    op: "read",
    resource: "commits",
    input: inRepo.extend({ sha: name, detail: z.enum(["none", "stats", "full_patch"]).default("stats"), ...paging }),
    async run(input, call) {
      const path = `${repoPath(input)}/commits/${encodePath(input.sha)}`;
      const { files, stats, ...commit } = await page<{ files: Rendered[]; stats: unknown }>(call, path, input);
      if (input.detail === "none") return commit;
      return {
        ...commit,
        stats,
        files: input.detail === "stats" ? files.map((file) => ({ ...file, patch: undefined })) : files,
      };
    },
  }),
  tool({
    name: "get_tag",
    description: "Reads a git tag.",
    op: "read",
    resource: "tags",
    input: tagged,
    async run(input, call) {
      const ref = await rest<{ object: Rendered }>(
        call,
        "GET",
        `${repoPath(input)}/git/ref/tags/${encodePath(input.tag)}`,
      );
      return ref.object.type === "tag" ? rest(call, "GET", `${repoPath(input)}/git/tags/${ref.object.sha}`) : ref;
    },
  }),
  tool({
    name: "get_latest_release",
    description: "Reads a repository's latest release.",
    op: "read",
    resource: "releases",
    input: inRepo,
    run: (input, call) => rest(call, "GET", `${repoPath(input)}/releases/latest`),
  }),
  tool({
    name: "get_release_by_tag",
    description: "Reads the release of a tag.",
    op: "read",
    resource: "releases",
    input: tagged,
    run: (input, call) => rest(call, "GET", `${repoPath(input)}/releases/tags/${encodePath(input.tag)}`),
  }),
  tool({
    name: "create_repository",
    description: "Creates a repository, private by default, in your account or in an organisation.",
    op: "create",
    resource: "repos",
    input: z.object({
      name,
      description: text,
      organization: text,
      private: z.boolean().default(true),
      autoInit: flag,
    }),
    async run({ organization, autoInit, ...body }, call) {
      const path = organization ? `/orgs/${encodeURIComponent(organization)}/repos` : "/user/repos";
      return brief(await rest(call, "POST", path, { body: { ...body, auto_init: autoInit } }));
    },
  }),
  tool({
    name: "fork_repository",
    description: "Forks a repository into your account or an organisation.",
    op: "create",
    resource: "repos",
    input: inRepo.extend({ organization: text }),
    run: async (input, call) =>
      brief(
        await rest(call, "POST", `${repoPath(input)}/forks`, {
          body: { organization: input.organization || undefined },
        }),
      ),
  }),
  tool({
    name: "delete_repository",
    description: "Deletes a repository for good.",
    op: "delete",
    resource: "repos",
    input: inRepo,
    async run(input, call) {
      await rest(call, "DELETE", repoPath(input));
      return `Repository ${input.owner}/${input.repo} was deleted.`;
    },
  }),
];
