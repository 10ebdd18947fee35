import { expect, it } from "vitest";
import { startTwin } from "../../../test/support/twin.ts";
import slack from "./index.ts";

it("posts to #engineering by id or by name", async () => {
  const twin = await startTwin(slack, { seed: "engineering-team" });
  for (const channel of ["C00000002", "#engineering", "engineering"]) {
    expect((await twin.send("POST", "/api/chat.postMessage", { channel, text: "hi" })).json.channel).toBe("C00000002");
  }
  expect((await twin.changes()).map(({ kind, after }) => [kind, after.channel_name, after.user])).toEqual(
    Array(3).fill(["created", "engineering", "U0CHECKPOINT"]),
  );
});

it("gives the webhook's address at Slack's own host, or at the direct one", () => {
  expect(slack.address.env().SLACK_WEBHOOK_URL).toMatch(/^https:\/\/hooks\.slack\.com\/services\/T/);
  expect(slack.address.env("http://127.0.0.1:1").SLACK_WEBHOOK_URL).toMatch(/^http:\/\/127\.0\.0\.1:1\/services\/T/);
});

it.each([
  ["engineering-team", 6, 20],
  ["incident-active", 8, 20],
  ["busy-workspace", 14, 700],
])("builds %s, where only members speak and nothing lies in the future", async (seed, channelCount, leastMessages) => {
  const twin = await startTwin(slack, { seed });
  const channels = new Map((await twin.items("channels")).map((channel) => [channel.id, channel]));
  const messages = await twin.items("messages");
  expect(channels.size).toBe(channelCount);
  expect(messages.length).toBeGreaterThan(leastMessages);
  for (const { channel, user, ts, thread_ts } of messages) {
    expect(channels.get(channel).members).toContain(user);
    expect(Number(ts)).toBeLessThan(Date.now() / 1000);
    expect(Number(ts)).toBeGreaterThan(Number(thread_ts));
  }
});

const state = {
  team: { name: "Initech" },
  users: { U1: { name: "pat", profile: { email: "pat@initech.test" } } },
  channels: { C1: { name: "ops", topic: "Pagers", members: ["U1"] }, C2: { name: "other", is_member: false } },
  messages: {
    C1: [
      { ts: "1700000000.000100", user: "U1", text: "first", reactions: [{ name: "eyes", count: 1 }] },
      { user: "pat", text: "second", thread_ts: "1700000000.000100" },
    ],
  },
};

it("loads a seed file and fills in what it omits", async () => {
  const twin = await startTwin(slack, { seed: { document: state } });
  expect(await twin.items("messages")).toMatchObject([
    { user_name: "pat", reply_count: 1, reactions: ["eyes"] },
    { user: "U1", is_reply: true },
  ]);
  const post = async (channel) => (await twin.send("POST", "/api/chat.postMessage", { channel, text: "x" })).json;
  expect(await post("#ops")).toMatchObject({ ok: true, channel: "C1" });
  expect(await post("#other")).toEqual({ ok: false, error: "not_in_channel" });
});

it.each([
  [{ chanels: { C1: {} } }, 'no section "chanels"'],
  [{ channels: { C1: { name: "a", is_archive: true } } }, 'channels.C1 has an unknown field "is_archive"'],
  [{ channels: { C1: { name: 7 } } }, "channels.C1.name is not valid"],
  [{ users: { U1: { profile: { emial: "a" } } } }, 'users.U1.profile has an unknown field "emial"'],
  [{ messages: { C9: [] } }, '"C9", which is not among the channels'],
  [{ ...state, messages: { C1: [{ user: "U9" }] } }, 'messages.C1[0].user names "U9"'],
  [{ ...state, messages: { C1: [{ thread_ts: "1.2" }] } }, "messages.C1[0].thread_ts"],
])("says what is wrong with the seed %j", (document, message) =>
  expect(slack.prepare({ document })).rejects.toThrow(message),
);

it("takes back its own blocks in an edit, with a new one before them", async () => {
  const twin = await startTwin(slack, { seed: "engineering-team" });
  const [channel, divider] = ["C00000002", { type: "divider" }];
  let reply = (await twin.send("POST", "/api/chat.postMessage", { channel, blocks: [divider] })).json;
  for (const count of [2, 3]) {
    const blocks = [divider, ...reply.message.blocks];
    reply = (await twin.send("POST", "/api/chat.update", { channel, ts: reply.ts, blocks })).json;
    expect(new Set(reply.message.blocks.map(({ block_id }) => block_id)).size).toBe(count);
  }
});
