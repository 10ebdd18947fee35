import { applicationPayload, ownUserPayload, userById } from "../payloads/people.ts";
import { gatewayUrl } from "../session-context.ts";
import { type Call, operation } from "./operation.ts";

const SESSION_START_LIMIT = { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 1 };

function ownApplication({ state, me }: Call): object {
  return applicationPayload(state, me);
}

export const accountRoutes = [
  operation("GET /users/@me", "get_my_user", "users", ({ state, me }) => ownUserPayload(state, me)),
  operation("GET /users/{user_id}", "get_user", "users", (call) => userById(call.state, call.id("user"))),
  operation("GET /applications/@me", "get_my_application", "application", ownApplication),
  operation("GET /oauth2/applications/@me", "get_my_oauth2_application", "application", ownApplication),
  operation("GET /gateway", "get_gateway", "gateway", ({ request }) => ({ url: gatewayUrl(request) }), { auth: false }),
  operation("GET /gateway/bot", "get_bot_gateway", "gateway", ({ request }) => ({
    url: gatewayUrl(request),
    shards: 1,
    session_start_limit: SESSION_START_LIMIT,
  })),
];
