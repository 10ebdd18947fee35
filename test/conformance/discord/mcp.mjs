import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { matches } from "../control.mjs";
import { CHANNEL, freshBot, GUILD, item, ROLE, twin, USER } from "./bot.mjs";

async function connect(t, origin) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${process.env.DISCORD_TOKEN}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${origin}/mcp/`), { requestInit }));
  t.after(() => client.close());
  return client;
}

test("every MCP tool acts on the state that the API serves", async (t) => {
  const { client: bot } = await freshBot(t);
  const heard = new Promise((resolve) => bot.once("messageCreate", resolve));
  const client = await connect(t, "https://discord.com");
  const unused = new Set((await client.listTools()).tools.map(({ name }) => name));
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    assert.equal(isError, false, content[0].text);
    unused.delete(name);
    return JSON.parse(content[0].text);
  }
  const guild = { guild_id: GUILD };
  matches(await call("list_guilds"), [{ id: GUILD }]);
  matches(await call("get_guild", guild), { name: "Acme Community" });
  for (const [name, length] of Object.entries({ list_channels: 11, list_members: 10, list_roles: 6 }))
    matches(await call(name, guild), { length });
  matches(await call("search_members", { ...guild, query: "nitro" }), [{ user: { id: USER.spammer } }]);
  matches(await call("search_messages", { ...guild, content: "vim" }), { total_results: 1 });

  const channel = { channel_id: (await call("create_channel", { ...guild, name: "triage" })).id };
  matches(await call("edit_channel", { ...channel, topic: "New" }), { topic: "New" });
  const message = { ...channel, message_id: (await call("send_message", { ...channel, content: "one" })).id };
  assert.equal((await heard).content, "one");
  const reply = await call("send_message", { ...channel, content: "two", reply_to: message.message_id });
  matches(await call("read_messages", { ...channel, limit: 1 }), [{ referenced_message: { content: "one" } }]);
  await call("delete_message", { ...channel, message_id: reply.id });
  await call("edit_message", { ...message, content: "first" });
  for (const emoji of ["👍", "✅"]) await call("add_reaction", { ...message, emoji });
  await call("remove_reaction", { ...message, emoji: "👍" });
  await call("pin_message", message);
  matches(await call("list_pins", channel), { items: [{ message: { content: "first" } }] });
  await call("unpin_message", message);
  matches((await twin.items("messages")).at(-1), { content: "first", reactions: ["✅"], pinned: false });
  await call("create_thread", { ...message, name: "Talk" });
  await call("create_forum_post", { channel_id: CHANNEL.help, name: "FAQ", message: { content: "Read me" } });
  matches(await call("list_threads", guild), { threads: [{ name: "FAQ" }, { name: "Talk" }, {}] });
  matches(await call("create_invite", { ...channel, max_uses: 1 }), { max_uses: 1 });
  await call("delete_channel", channel);
  assert.equal(await item("channels", channel.channel_id), undefined);
  matches(await call("open_dm", { recipient_id: USER.dave }), { type: 1 });

  const dave = { ...guild, user_id: USER.dave };
  await call("add_role", { ...dave, role_id: (await call("create_role", { ...guild, name: "Beta" })).id });
  await call("remove_role", { ...dave, role_id: ROLE.contributor });
  await call("timeout_member", { ...dave, minutes: 5 });
  matches(await item("members", `${GUILD}:${USER.dave}`), { roles: ["Beta"], timed_out_until: /Z$/ });
  await call("kick_member", dave);
  await call("ban_member", { ...guild, user_id: USER.spammer, reason: "Scam: 100%" });
  await call("unban_member", { ...guild, user_id: USER.troll });
  matches(await twin.items("bans"), [{ username: "nitro_drops", reason: "Scam: 100%" }]);
  matches(await item("guilds", GUILD), { member_count: 8 });
  assert.deepEqual([...unused], []);

  const direct = await connect(t, process.env.CHECKPOINT_DISCORD_URL);
  const refusal = await direct.callTool({
    name: "send_message",
    arguments: { channel_id: CHANNEL.rules, content: "x" },
  });
  matches(refusal, { isError: true, content: [{ text: /Missing Permissions/ }] });
});
