import { z } from "zod";
import { repoNamed } from "../domain/access.ts";
import { renderLabel } from "../render/issues.ts";
import { cursorPage, type GitHubTool, inRepo, name, repoPath, required, rest, text, tool, whole } from "./tool.ts";

const named = inRepo.extend({ name });

function labelPath(input: z.infer<typeof named>): string {
  return `${repoPath(input)}/labels/${encodeURIComponent(input.name)}`;
}

export const labelTools: GitHubTool[] = [
  tool({
    name: "get_label",
    description: "Reads one of a repository's labels.",
    op: "read",
    resource: "labels",
    input: named,
    run: (input, call) => rest(call, "GET", labelPath(input)),
  }),
  tool({
    name: "list_label",
    description: "Lists a repository's labels.",
    op: "read",
    resource: "labels",
    input: inRepo.extend({ perPage: whole.default(100), after: text }),
    run(input, call) {
      const { nodes, ...counts } = cursorPage(
        call.state.labels.by("repo", repoNamed(call, input.owner, input.repo).id),
        input,
      );
      return { labels: nodes.map((label) => renderLabel(call, label)), ...counts };
    },
  }),
  tool({
    name: "label_write",
    description: "Creates, updates or deletes one of a repository's labels. To label an issue, use issue_write.",
    op: ({ method }) => (method === "create" || method === "delete" ? method : "update"),
    resource: "labels",
    input: named.extend({
      method: z.enum(["create", "update", "delete"]),
      new_name: text,
      color: text,
      description: text,
    }),
    async run(input, call) {
      const { method, new_name, color, description } = input;
      if (method === "create") {
        await rest(call, "POST", `${repoPath(input)}/labels`, {
          body: { name: input.name, color: required(color, "color"), description },
        });
      } else {
        await rest(call, method === "update" ? "PATCH" : "DELETE", labelPath(input), {
          body: { new_name, color, description },
        });
      }
      return `label '${new_name ?? input.name}' ${method}d successfully`;
    },
  }),
];
