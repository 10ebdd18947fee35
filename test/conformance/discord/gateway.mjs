import assert from "node:assert/strict";
import { on, once } from "node:events";
import { test } from "node:test";
import { GatewayIntentBits as Intent, REST, Routes } from "discord.js";
import WebSocket from "ws";
import { matches } from "../control.mjs";
import { as, BOT, CHANNEL, causing, fails, freshBot, GUILD, logIn, twin, USER } from "./bot.mjs";

const token = process.env.DISCORD_TOKEN;
const post = (content) =>
  new REST().setToken(token).post(Routes.channelMessages(CHANNEL.general), { body: { content } });

async function connect(url = "wss://gateway.discord.gg/?v=10&encoding=json") {
  const socket = new WebSocket(url);
  const frames = on(socket, "message");
  const closed = once(socket, "close").then(([code]) => code);
  const next = async () => JSON.parse((await frames.next()).value[0]);
  matches(await next(), { op: 10, d: { heartbeat_interval: 41_250 } });
  return { socket, next, closed, send: (op, d) => socket.send(JSON.stringify({ op, d })) };
}

test("a bot is ready with filled caches, and its login is a read in the trace", async (t) => {
  const { client, guild } = await freshBot(t);
  matches(client, { user: { id: BOT }, application: { id: BOT } });
  matches(guild, {
    name: "Acme Community",
    memberCount: 10,
    members: { cache: { size: 10 } },
    roles: { cache: { size: 6 } },
  });
  assert.equal(guild.channels.cache.size, 12);
  assert.equal(guild.members.me.roles.highest.name, "Checkpoint");
  const trace = await twin.trace();
  matches(trace, [{ operation: "get_bot_gateway" }, { operation: "gateway_identify", op: "read", ok: true }]);
  assert.ok(!JSON.stringify(trace).includes(token));
  assert.deepEqual(await twin.changes(), []);
});

test("intents decide what a bot is told", async (t) => {
  const { client, guild, channel } = await freshBot(t, [Intent.Guilds, Intent.GuildMessages]);
  const heard = [];
  client.on("raw", ({ t: name, d }) => name.startsWith("MESSAGE") && heard.push(`${name} ${d.content}`));
  assert.deepEqual([...guild.members.cache.keys()], [BOT]);
  assert.deepEqual([...(await guild.members.fetch({ query: "car", limit: 5 })).keys()], [USER.carol]);
  assert.deepEqual([...(await guild.members.fetch({ user: [USER.dave, USER.troll] })).keys()], [USER.dave]);

  await as(USER.dave, () => post("not for the bot"));
  await as(USER.dave, () => post(`<@${BOT}> hi`));
  await (await channel("general").send("own")).react("👍");
  await causing(client, "channelUpdate", () => channel("general").setTopic("Every earlier event has come by now"));
  assert.deepEqual(heard, ["MESSAGE_CREATE ", `MESSAGE_CREATE <@${BOT}> hi`, "MESSAGE_CREATE own"]);
});

test("events go out only for writes that were committed", async (t) => {
  const { client, channel } = await freshBot(t);
  const heard = [];
  client.on("raw", ({ t: name, d }) => heard.push(d.content ?? name));
  // The thread is made and announced before its first message turns out to be empty.
  await fails(channel("help").threads.create({ name: "Rolled back", message: { content: " " } }), 50006);
  await twin.faults({
    fail: [
      { status: 400, times: 1 },
      { status: 400, times: 1, when: "after" },
    ],
  });
  await assert.rejects(post("never landed"));
  await assert.rejects(post("landed, though its reply failed"));
  await causing(client, "channelUpdate", () => channel("general").setTopic("done"));
  assert.deepEqual(heard.slice(0, 2), ["landed, though its reply failed", "GUILD_AUDIT_LOG_ENTRY_CREATE"]);
});

test("a session is resumed with what it missed, or is cleanly invalid", async () => {
  await twin.seed("small-server");
  const first = await connect();
  first.send(1, null);
  matches(await first.next(), { op: 11 });
  first.send(2, { token, intents: Intent.GuildMessages });
  const { d: ready, s: seq } = await first.next();
  matches(ready, { guilds: [{ id: GUILD, unavailable: true }] });
  first.socket.close(4000);
  await first.closed;
  await post("while away");

  const second = await connect(ready.resume_gateway_url);
  second.send(6, { token, session_id: ready.session_id, seq });
  matches([await second.next(), await second.next()], [{ s: 2, d: { content: "while away" } }, { t: "RESUMED" }]);
  second.socket.close(4000);
  const third = await connect(process.env.CHECKPOINT_DISCORD_URL.replace("http", "ws"));
  third.send(6, { token, session_id: "unknown", seq });
  matches(await third.next(), { op: 9, d: false });
  third.send(2, { token, intents: 0 });
  matches(await third.next(), { t: "READY", d: { resume_gateway_url: /^ws:\/\/127/ } });
  third.socket.close();
});

test("a client that breaks the protocol is closed with Discord's code", async () => {
  await twin.seed({ extends: "small-server", config: { strict_auth: true } });
  const cases = [
    [4001, [99]],
    [4002, [2, "nonsense"]],
    [4003, [8, { guild_id: GUILD }]],
    [4004, [2, { token: "another", intents: 1 }]],
    [4005, [2, { token, intents: 1 }], [2, { token, intents: 1 }]],
    [4010, [2, { token, intents: 1, shard: [1, 1] }]],
    [4013, [2, { token, intents: 1 << 18 }]],
  ];
  for (const [code, ...frames] of cases) {
    const { send, closed } = await connect();
    for (const frame of frames) send(...frame);
    assert.equal(await closed, code);
  }
});

test("under bot_user_id the bot has that id everywhere", async (t) => {
  const id = "555000000000000001";
  await twin.seed({ extends: "small-server", config: { bot_user_id: id } });
  const { client, guild, channel } = await logIn(t);
  assert.deepEqual([client.user.id, guild.members.me.id], [id, id]);
  assert.equal((await channel("announcements").send("hi")).author.id, id);
});
