import { spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Call } from "../../../src/record/trace.ts";
import { tempFolder } from "../../support/folders.ts";
import { testRoot } from "../../support/programs.ts";

/** By operation, the type in discord-api-types that its reply must have. The first match holds. */
const TYPES: [RegExp, string][] = [
  [/^gateway_identify/, "sdk.GatewayReadyDispatchData & { guilds: sdk.GatewayGuildCreateDispatchData[] }"],
  [/^gateway_request_guild_members/, "sdk.GatewayGuildMembersChunkDispatchData[]"],
  [/^get_gateway/, "sdk.APIGatewayInfo"],
  [/^get_bot_gateway/, "sdk.APIGatewayBotInfo"],
  [/^list_pins/, "sdk.RESTGetAPIChannelMessagesPinsResult"],
  [/^list_my_guilds/, "sdk.RESTGetAPICurrentUserGuildsResult"],
  [/^guild_search/, "sdk.APIMessageSearchResult"],
  [/^bulk_ban/, "sdk.RESTPostAPIGuildBulkBanResult"],
  [/member_counts/, "sdk.RESTGetAPIGuildRoleMemberCountsResult"],
  [/audit_log/, "sdk.APIAuditLog"],
  [/preview/, "sdk.APIGuildPreview"],
  [/archived_threads/, "sdk.RESTGetAPIChannelUsersThreadsArchivedResult"],
  [/active_guild_threads/, "sdk.APIThreadList"],
  [/thread_member/, "Some<sdk.APIThreadMember>"],
  [/^create_thread|^create_dm|channels?$/, "Some<sdk.APIChannel>"],
  [/reactions|user$/, "Some<sdk.APIUser>"],
  [/message|pins|execute/, "Some<sdk.APIMessage>"],
  [/command/, "Some<sdk.APIApplicationCommand>"],
  [/application/, "sdk.APIApplication"],
  [/event/, "Some<sdk.APIGuildScheduledEvent>"],
  [/webhook/, "Some<sdk.APIWebhook>"],
  [/^invite/, "sdk.APIInvite"],
  [/invite/, "Some<sdk.APIExtendedInvite>"],
  [/member/, "Some<sdk.APIGuildMember>"],
  [/role/, "Some<sdk.APIRole>"],
  [/ban/, "Some<sdk.APIBan>"],
  [/emojis/, "sdk.APIEmoji[]"],
  [/guild$/, "sdk.APIGuild"],
];

const UNTYPED = ["download_attachment", "gateway_resume"];

/** What tsc says of the twin's replies to these calls, when each is held to Discord's own type for it. */
export function typeErrorsIn(calls: Call[]) {
  const replies = calls.filter(
    ({ ok, via, response, operation }) => ok && via === "rest" && response && !UNTYPED.includes(operation),
  );
  const checks = replies.map(({ operation, response }, at) => {
    const type = TYPES.find(([pattern]) => pattern.test(operation))?.[1];
    return `const ${operation}${at} = { is: ${JSON.stringify(response)} }; ${operation}${at}.is satisfies Plain<${type}>;`;
  });
  const program = [
    `import type * as sdk from ${JSON.stringify(join(testRoot, "node_modules/discord-api-types/v10.js"))};`,
    "type Some<T> = T | T[];",
    // The package has enums and literals where JSON has only text, numbers and booleans.
    "type Plain<T> = T extends string ? string : T extends number ? number : T extends boolean ? boolean",
    "  : T extends (infer Item)[] ? Plain<Item>[] : T extends object ? { [K in keyof T]: Plain<T[K]> } : T;",
    ...checks,
  ];
  const cwd = tempFolder({ "replies.mts": program.join("\n") });
  const tsc = join(testRoot, "../node_modules/typescript/bin/tsc");
  const argv = [tsc, "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "replies.mts"];
  const { stdout, stderr } = spawnSync(process.execPath, argv, { cwd, encoding: "utf8", maxBuffer: 2 ** 26 });
  return stdout + stderr;
}
