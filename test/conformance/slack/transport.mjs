import assert from "node:assert/strict";
import { beforeEach, describe, it } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { WebClient } from "@slack/web-api";
import { matches, refused } from "../control.mjs";
import { BOB, bot, channel, fails, last, post, twin } from "./clients.mjs";

describe("transport", () => {
  beforeEach(() => twin.seed("engineering-team"));

  it("pages through every record once", async () => {
    await twin.seed("busy-workspace");
    const walk = async (method, options, field) => {
      const keys = [];
      for await (const page of bot.paginate(method, options)) keys.push(...page[field].map(({ id, ts }) => id ?? ts));
      return keys.sort();
    };
    const posted = (await twin.items("messages")).filter((each) => each.channel === channel && !each.is_reply);
    const stamps = posted.map(({ ts }) => ts).sort();
    assert.deepEqual(await walk("conversations.history", { channel, limit: 50 }, "messages"), stamps);
    assert.deepEqual(await walk("conversations.history", { channel, limit: 50, oldest: "1" }, "messages"), stamps);
    assert.deepEqual(
      await walk("users.list", { limit: 25 }, "members"),
      (await twin.items("users")).map(({ id }) => id).sort(),
    );
    await fails(bot.users.list({ cursor: "nonsense" }), "invalid_cursor");
  });

  it("raises at once for a gap, an unknown method and a missing token", async () => {
    await fails(bot.canvases.create({ title: "x" }), "not_supported_by_checkpoint");
    await fails(bot.apiCall("chat.send"), "unknown_method");
    await fails(bot.apiCall("files.upload"), "method_deprecated");
    await fails(new WebClient().auth.test(), "not_authed");
    assert.deepEqual(
      (await twin.trace()).map(({ gap }) => gap === true),
      [true, false, false, false],
    );
    const inForm = await fetch("https://slack.com/api/auth.test", {
      method: "POST",
      body: new URLSearchParams({ token: bot.token }),
    });
    matches(await inForm.json(), { ok: true });
  });

  it("lets POSTed reads through when it is read-only", async () => {
    await twin.faults({ read_only: true });
    matches(await bot.conversations.list(), { channels: { length: 6 } });
    await fails(post("x"), "restricted_action");
    await twin.faults({ strict_auth: true });
    await fails(new WebClient("xoxb-other").auth.test(), "invalid_auth");
  });

  it("is retried after a rate limit and an outage", async () => {
    await twin.faults({ fail: [{ status: 429, times: 1 }] });
    await refused(new WebClient(bot.token, { rejectRateLimitedCalls: true }).auth.test(), {
      code: "slack_webapi_rate_limited_error",
      retryAfter: 1,
    });
    await twin.faults({ fail: [{ operation: "chat.postMessage", when: "after", times: 1 }] });
    await post("twice");
    matches(await twin.changes(), [{ after: { text: "twice" } }, { after: { text: "twice" } }]);
    await twin.faults({ fail: [{ status: 404, message: "channel_not_found" }] });
    await fails(post("x"), "channel_not_found");
  });

  for (const url of ["https://mcp.slack.com/mcp", `${process.env.CHECKPOINT_SLACK_URL}/mcp/`]) {
    it(`serves MCP at ${url}`, async () => {
      const client = new Client({ name: "test", version: "1" });
      const requestInit = { headers: { authorization: `Bearer ${bot.token}` } };
      await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
      const unused = new Set((await client.listTools()).tools.map(({ name }) => name));
      const use = async (name, input) => {
        unused.delete(`slack_${name}`);
        return JSON.parse((await client.callTool({ name: `slack_${name}`, arguments: input })).content[0].text);
      };
      const item = (await use("send_message", { channel_id: channel, message: "Zebra" })).message_context;
      matches(await last("messages"), { text: "Zebra", ts: item.message_ts });
      matches(await use("send_message", { channel_id: "C404", message: "x" }), { error: "channel_not_found" });
      for (const _ of [1, 2]) matches(await use("add_reaction", { ...item, emoji: "eyes" }), { ok: true });
      matches(await use("get_reactions", item), { reactions: [{ name: "eyes" }] });
      matches(await use("read_channel", { channel_id: channel, limit: 1 }), { results: [{ text: "Zebra" }] });
      matches(await use("read_thread", item), { results: [{ text: "Zebra" }] });
      matches(await use("search_public", { query: "zebra" }), { results: [] });
      matches(await use("search_public_and_private", { query: "zebra", include_bots: true }), { results: [item] });
      matches(await use("search_channels", { query: "#engineering" }), { results: [{ id: channel }] });
      matches(await use("search_users", { query: "backend" }), { results: [{ id: BOB }] });
      matches(await use("read_user_profile", { user_id: BOB }), { email: "bob@acme.com" });
      matches(await use("read_file", { file_id: "F00000001" }), { content: /^suite/ });
      matches(await use("search_emojis", { query: "ship" }), { shipit: /^https/ });
      const made = await use("create_conversation", { channel_name: "New Room", user_ids: [BOB] });
      matches(await use("list_channel_members", made), { results: [{ name: "bob" }] });
      await use("schedule_message", { ...made, message: "Soon", post_at: Math.floor(Date.now() / 1000) + 900 });
      matches(await last("scheduled_messages"), { channel_name: "new-room" });
      matches(await use("create_canvas", {}), { error: "not_supported_by_checkpoint" });
      assert.deepEqual([...unused], []);
      await client.close();
    });
  }
});
