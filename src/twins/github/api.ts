import type { Api } from "../kit/route.ts";
import { CATALOG } from "./catalog.generated.ts";
import { restRoutes } from "./rest/index.ts";
import type { GitHubShape } from "./tables.ts";

export const api: Api<GitHubShape> = {
  routes: [...restRoutes],
  catalog: CATALOG,
};
