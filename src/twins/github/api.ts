import type { Api } from "../kit/route.ts";
import { CATALOG } from "./catalog.generated.ts";
import { commentRoutes } from "./rest/comments.ts";
import { issueRoutes } from "./rest/issues.ts";
import { labelRoutes } from "./rest/labels.ts";
import { repoRoutes } from "./rest/repos.ts";
import { userRoutes } from "./rest/users.ts";
import type { GitHubShape } from "./tables.ts";

export const api: Api<GitHubShape> = {
  routes: [...userRoutes, ...repoRoutes, ...issueRoutes, ...labelRoutes, ...commentRoutes],
  catalog: CATALOG,
};
