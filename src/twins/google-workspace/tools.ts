import type { McpDefinition, Tool } from "../kit/route.ts";
import type { Google } from "./entities.ts";
import { MCP_HOSTS } from "./hosts.ts";
import { calendarTools } from "./tools/calendar.ts";
import { driveTools } from "./tools/drive.ts";
import { gmailTools } from "./tools/gmail.ts";
import { suggestTime } from "./tools/suggest-time.ts";

const SERVERS: [host: string, tools: Tool<Google>[]][] = [
  [MCP_HOSTS.gmail, gmailTools],
  [MCP_HOSTS.calendar, [...calendarTools, suggestTime]],
  [MCP_HOSTS.drive, driveTools],
];

/** Google has a server for each product. `/mcp` offers the tools of all three. */
export const mcp: McpDefinition<Google> = {
  paths: ["/mcp/v1"],
  hosts: Object.values(MCP_HOSTS),
  toolsByHost: Object.fromEntries(SERVERS.map(([host, tools]) => [host, tools.map(({ name }) => name)])),
  tools: SERVERS.flatMap(([, tools]) => tools),
  unbuilt: {
    send_message: "create",
    reply: "create",
    forward: "create",
    get_draft: "read",
    update_draft: "update",
    update_label: "update",
    delete_label: "delete",
    trash_message: "delete",
    trash_thread: "delete",
    update_file: "update",
    share_file: "create",
    trash_file: "delete",
  },
};
