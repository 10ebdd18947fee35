import { gap } from "../kit/errors.ts";
import type { Api, Endpoint } from "../kit/route.ts";
import { CATALOG } from "./catalog.generated.ts";
import type { Google } from "./entities.ts";
import { mailboxRoutes } from "./gmail/mailbox-routes.ts";
import { mailRoutes } from "./gmail/routes.ts";
import { settingsRoutes } from "./gmail/settings.ts";
import { batchRoutes } from "./http/batch.ts";
import { oauthRoutes } from "./oauth.ts";

/** Operations on the same hosts that no discovery document lists. */
const UNDOCUMENTED = [
  "GET /discovery/v1/apis/{api}/{version}/rest discovery.apis.getRest",
  "GET /$discovery/rest discovery.apis.getRest",
  "GET|POST /tokeninfo oauth2.tokeninfo read",
  "POST /revoke oauth2.revoke delete",
  "GET /oauth2/v3/userinfo oauth2.v3.userinfo",
  "GET /oauth2/{version}/certs oauth2.certs",
];

/** Other products that answer on www.googleapis.com. Calling one is no mistake of the agent's. */
const neighbours = ["admin", "books", "customsearch", "storage", "tasks", "youtube"].map(
  (name): Endpoint<Google> => ({
    route: `ANY /${name}/{path*}`,
    serve: () => Promise.reject(gap(`Google's ${name} API`)),
  }),
);

export const api: Api<Google> = {
  routes: [...mailRoutes, ...mailboxRoutes, ...settingsRoutes, ...oauthRoutes, ...batchRoutes, ...neighbours],
  catalog: [...CATALOG, ...UNDOCUMENTED],
};
