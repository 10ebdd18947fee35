import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, DiscordAPIError, HTTPError, RateLimitError, REST, Routes } from "discord.js";
import { matches, refused } from "../control.mjs";
import { CHANNEL, fails, GUILD, logIn, twin } from "./bot.mjs";

const restClient = (options) => new REST(options).setToken(process.env.DISCORD_TOKEN);
const post = (rest) => rest.post(Routes.channelMessages(CHANNEL.general), { body: { content: "hi" } });
const statuses = async () => (await twin.trace()).map(({ status }) => status);

async function under(faults) {
  await twin.seed("small-server");
  await twin.faults(faults);
}

test("a 429 is waited out, and a 500 is retried", async () => {
  await under({
    fail: [
      { status: 429, times: 1 },
      { status: 500, times: 1 },
    ],
  });
  matches(await post(restClient()), { content: "hi" });
  assert.deepEqual(await statuses(), [429, 500, 200]);
  await under({ error_rate: 1 });
  await assert.rejects(post(restClient()), HTTPError);
  assert.deepEqual(await statuses(), [500, 500, 500, 500]);
});

test("a rate limit has Discord's body and headers", async () => {
  await under({ rate_limit: 0 });
  const rest = restClient({ rejectOnRateLimit: () => true });
  await assert.rejects(post(rest), RateLimitError);
  const reply = await fetch("https://discord.com/api/gateway");
  matches(await reply.json(), { message: "You are being rate limited.", global: false });
  for (const name of ["limit", "remaining", "reset", "reset-after", "bucket"])
    assert.ok(reply.headers.has(`x-ratelimit-${name}`), name);
  matches(Object.fromEntries(reply.headers), {
    "retry-after": /^[1-5]$/,
    "content-type": "application/json",
    via: /./,
  });
});

test("under read_only a bot logs in and reads, and its writes are refused", async (t) => {
  await under({ read_only: true });
  const { client, guild, channel } = await logIn(t);
  client.user.setActivity("the logs");
  assert.equal((await guild.members.fetch()).size, 10);
  const overGateway = (await twin.trace()).slice(1).map(({ op, path }) => `${op} ${path}`);
  assert.deepEqual(
    overGateway.sort(),
    ["identify", "presence_update", "request_guild_members"].map((name) => `read /gateway/${name}`),
  );
  assert.equal((await channel("general").messages.fetch({ limit: 1 })).size, 1);
  await channel("general").sendTyping();
  await assert.rejects(
    channel("general").send("hi"),
    (error) => error instanceof DiscordAPIError && error.code === 50013,
  );
  await twin.faults({ read_only: false, fail: [{ status: 400, message: "Scripted" }] });
  await refused(channel("general").send("hi"), { status: 400, message: "Scripted" });
});

test("a gap raises at once, and an unknown route is the agent's mistake", async () => {
  await under({});
  const rest = restClient();
  await refused(rest.get(Routes.guildAutoModerationRules(GUILD)), { status: 400, message: /does not support/ });
  const poll = { question: { text: "?" }, answers: [] };
  await refused(rest.post(Routes.channelMessages(CHANNEL.general), { body: { poll } }), {
    message: /does not support polls/,
  });
  await refused(rest.get(`/guilds/${GUILD}/nonsense`), { status: 404, code: 0 });
  assert.deepEqual(
    (await twin.trace()).map(({ gap }) => gap),
    [true, true, undefined],
  );
});

test("the token must follow Bot, at any version of the API", async () => {
  await under({});
  const me = async (prefix, authorization) => {
    const reply = await fetch(`https://${prefix}/users/@me`, { headers: authorization && { authorization } });
    return reply.status;
  };
  for (const prefix of ["discord.com/api", "discord.com/api/v9", "discordapp.com/api/v6"])
    assert.equal(await me(prefix, "Bot any"), 200);
  assert.equal(await me("discord.com/api/vnext", "Bot any"), 404);
  const token = process.env.DISCORD_TOKEN;
  for (const header of [undefined, token, `Bearer ${token}`, `Bot Bot ${token}`])
    assert.equal(await me("discord.com/api/v10", header), 401);

  await twin.faults({ strict_auth: true });
  await fails(new Client({ intents: [] }).login("another"), "TokenInvalid");
  assert.equal(await me("discord.com/api/v10", `Bot ${token}`), 200);
});
