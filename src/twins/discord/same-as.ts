import type { Equivalents, Meanings } from "../kit/same-as.ts";
import type { Discord } from "./context.ts";

/** A version, or a wildcard in its place. */
const VERSION =
  /^\/api\/(?:v\d+|v(?:\*|\{\w*\})|(?:\*|\{\w*\}|:\w+)(?=\/(?:channels|guilds|users|webhooks|applications|invites)\b))(?=\/)/i;

/** `tools` gives the operation that each tool runs. */
export function equivalentsOf(tools: Meanings<Discord>): Equivalents<Discord> {
  return {
    tools,
    routes: {
      deprecated_create_pin: "create_pin",
      deprecated_delete_pin: "delete_pin",
      deprecated_list_pins: "list_pins",
      bulk_delete_messages: {
        acts: ({ args }) => [{ operation: "delete_message", at: { message_id: args.messages } }],
      },
      bulk_ban_users_from_guild: {
        acts: ({ args }) => [{ operation: "ban_user_from_guild", at: { user_id: args.user_ids } }],
      },
    },
    path: (path) => path.replace(VERSION, "/api").replace(/(?<=^\/api\/channels\/[^/]+)\/pins\b/i, "/messages/pins"),
    method: ({ operation }) => (operation === "join_thread" ? "PUT" : undefined),
  };
}
