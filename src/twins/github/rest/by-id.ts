import type { Endpoint } from "../../kit/route.ts";
import { fullName, type GitHubShape } from "../tables.ts";

/** GitHub serves every route of a repository under its id too, though its description leaves that out. */
export const byRepositoryId = ["PATCH|POST|DELETE /repositories/{id}", "ANY /repositories/{id}/{path*}"].map(
  (route): Endpoint<GitHubShape> => ({
    route,
    hosts: ["api.github.com"],
    forwards: true,
    async serve({ request, runtime, forward }) {
      const url = request.raw.url.replace(/^\/[^/]+\/([^/?]+)/, (_, id: string) => {
        const repo = runtime.state.repos.get(id);
        return `/repos/${repo ? fullName(repo) : `-/${id}`}`;
      });
      return forward({ ...request.raw, url });
    },
  }),
);
