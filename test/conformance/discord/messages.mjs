import assert from "node:assert/strict";
import { test } from "node:test";
import { ActionRowBuilder, ButtonBuilder, ButtonStyle, EmbedBuilder, Routes } from "discord.js";
import { matches, refused } from "../control.mjs";
import {
  as,
  BOT,
  CHANNEL,
  causing,
  fails,
  freshBot,
  GUILD,
  item,
  NOBODY,
  needsPermission,
  ROLE,
  twin,
  USER,
} from "./bot.mjs";

test("a message is sent, read, edited and deleted", async (t) => {
  const { client, channel } = await freshBot(t);
  const general = channel("general");
  const embed = new EmbedBuilder()
    .setTitle("Build")
    .setColor(0x00ff00)
    .addFields({ name: "Result", value: "green" })
    .setTimestamp();
  const button = new ButtonBuilder().setCustomId("ok").setLabel("Approve").setStyle(ButtonStyle.Primary);
  const components = [new ActionRowBuilder().addComponents(button)];
  const started = Date.now();
  const [sent, seen] = await causing(client, "messageCreate", () =>
    general.send({ content: "hello", embeds: [embed], components }),
  );
  matches(seen, { id: sent.id, content: "hello", guildId: GUILD, member: { id: BOT }, embeds: [{ title: "Build" }] });
  assert.ok(sent.createdTimestamp >= started && sent.createdTimestamp <= Date.now());
  matches(await item("messages", sent.id), {
    channel: "general",
    author_is_bot: true,
    text: "hello\nBuild\nResult\ngreen\nApprove",
  });

  await causing(client, "messageUpdate", () => sent.edit("hello again"));
  matches(await general.messages.fetch({ message: sent.id, force: true }), {
    content: "hello again",
    embeds: [{ color: 0x00ff00 }],
  });
  matches(await item("messages", sent.id), { edited: true });
  await fails(channel("dev").messages.fetch(sent.id), 10008);
  const others = (await general.messages.fetch({ limit: 2 })).last();
  await fails(others.edit("mine now"), 50005);
  await needsPermission(() => sent.delete());

  const [, deleted] = await causing(client, "messageDelete", () => sent.delete());
  assert.equal(deleted.id, sent.id);
  assert.equal(await item("messages", sent.id), undefined);
  await fails(sent.delete(), 10008);
});

test("what Discord would not post is refused, and changes nothing", async (t) => {
  const { client, channel } = await freshBot(t);
  const post = (id, body) => client.rest.post(Routes.channelMessages(id), { body });
  await fails(channel("general").send("   "), 50006);
  await refused(channel("general").send("x".repeat(2001)), {
    status: 400,
    rawError: { code: 50035, errors: { content: { _errors: [{ code: "BASE_TYPE_MAX_LENGTH" }] } } },
  });
  await refused(post(CHANNEL.general, { embeds: [{ title: "x".repeat(257) }] }), { message: /embeds\[0\]\.title/ });
  await refused(post(CHANNEL.general, { embeds: [1, 2].map(() => ({ description: "x".repeat(3001) })) }), {
    message: /6000/,
  });
  await fails(post(CHANNEL.general, { embeds: [{}] }), 50035);
  await fails(post(CHANNEL.general, { content: "x", components: [{ type: 1, components: [] }] }), 50035);
  await fails(channel("rules").send("hi"), 50013);
  await fails(channel("staff").send("hi"), 50001);
  await fails(channel("staff").messages.fetch(), 50001);
  await fails(post(CHANNEL.help, { content: "hi" }), 50008);
  await fails(post(NOBODY, { content: "hi" }), 10003);
  await refused(post("general", { content: "hi" }), { code: 50035, message: /is not snowflake/ });
  assert.deepEqual(await twin.changes(), []);
  assert.equal((await channel("general").send("🎉".repeat(2000))).content.length, 4000);
});

test("replies, mentions and nonces", async (t) => {
  const { channel } = await freshBot(t);
  const general = channel("general");
  const asked = (await general.messages.fetch({ limit: 1 })).first();
  const reply = await asked.reply(`<@${USER.dave}> <@&${ROLE.muted}> @everyone \`<@${USER.bob}>\``);
  const pinged = { mentions: ["dave", "erin"], mention_roles: [ROLE.muted], mention_everyone: true };
  matches(await item("messages", reply.id), { reply_to: asked.id, ...pinged });
  assert.equal(reply.mentions.repliedUser.id, USER.erin);
  const quiet = await general.send({ content: `<@${USER.dave}> @here`, allowedMentions: { parse: [] } });
  matches(await item("messages", quiet.id), { mentions: [], mention_everyone: false });
  const unprivileged = await as(USER.grace, () => general.send(`@everyone <@&${ROLE.muted}> <@&${ROLE.moderator}>`));
  matches(await item("messages", unprivileged.id), { mention_everyone: false, mention_roles: [ROLE.moderator] });
  await fails(general.send({ content: "x", reply: { messageReference: NOBODY } }), 50035);
  assert.equal(
    (await general.send({ content: "x", reply: { messageReference: NOBODY, failIfNotExists: false } })).reference,
    null,
  );

  const once = () => general.send({ content: "once", nonce: "n1", enforceNonce: true });
  const first = await once();
  assert.equal((await once()).id, first.id);
  assert.notEqual((await general.send({ content: "once", nonce: "n1" })).id, first.id);
});

test("files are uploaded, kept through edits and downloaded", async (t) => {
  const { channel } = await freshBot(t);
  const bytes = Buffer.from([0, 255, 13, 10, 1]);
  const files = [{ attachment: bytes, name: "a b.png", description: "chart" }];
  const sent = await channel("dev").send({ content: "see", files });
  const [file] = sent.attachments.values();
  matches(file, {
    name: "a_b.png",
    size: 5,
    description: "chart",
    contentType: "image/png",
    url: /^https:\/\/cdn\.discordapp\.com\//,
  });
  assert.deepEqual(Buffer.from(await (await fetch(file.url)).arrayBuffer()), bytes);
  matches((await twin.trace()).find((call) => call.operation === "create_message").body, {
    content: "see",
    files: [{ size: 5 }],
  });
  await sent.edit("see this");
  await sent.edit({ attachments: [file], files: [{ attachment: Buffer.from("x"), name: "b.txt" }] });
  matches(await item("messages", sent.id), { attachments: ["a_b.png", "b.txt"] });
  await sent.edit({ attachments: [] });
  assert.equal((await fetch(file.url)).status, 404);
});

test("history pages in both directions, and bulk deletion takes only recent messages", async (t) => {
  const { client, channel } = await freshBot(t);
  const random = channel("random");
  const seeded = [...(await random.messages.fetch()).keys()];
  const ids = [];
  for (const text of "abcde") ids.push((await random.send(text)).id);
  const read = async (range) => (await random.messages.fetch(range)).map(({ content }) => content).join("");
  assert.equal(await read({ limit: 2 }), "ed");
  assert.equal(await read({ limit: 2, before: ids[3] }), "cb");
  assert.equal(await read({ limit: 2, after: ids[0] }), "cb");
  assert.equal(await read({ limit: 3, around: ids[2] }), "dcb");
  await fails(random.messages.fetch({ limit: 101 }), 50035);

  await fails(random.bulkDelete([ids[0], random.id]), 50034);
  await fails(client.rest.post(Routes.channelBulkDelete(random.id), { body: { messages: [ids[0]] } }), 50016);
  await needsPermission(() => random.bulkDelete(ids));
  const [, gone] = await causing(client, "messageDeleteBulk", () => random.bulkDelete(ids));
  assert.equal(gone.size, 5);
  assert.deepEqual([...(await random.messages.fetch()).keys()], seeded);
});

test("pins, under both their routes, leave a notice that criteria do not count", async (t) => {
  const { client, channel } = await freshBot(t);
  const general = channel("general");
  const sent = await general.send("pin me");
  await needsPermission(() => sent.pin());
  await causing(client, "channelPinsUpdate", () => sent.pin());
  const page = await general.messages.fetchPins({ limit: 1 });
  matches(page, { hasMore: true, items: [{ message: { id: sent.id } }] });
  matches(await general.messages.fetchPins({ before: page.items[0].pinnedAt }), {
    hasMore: false,
    items: [{ message: { content: /Thursday/ } }],
  });
  const notice = (await general.messages.fetch({ limit: 1 })).first();
  assert.equal(notice.system, true);
  matches(
    (await twin.changes()).filter(({ collection }) => collection === "messages"),
    [{ after: { pinned: true } }],
  );
  await needsPermission(() => sent.unpin());
  await sent.unpin();
  matches(await item("messages", sent.id), { pinned: false });

  await fails(client.rest.put(Routes.channelPin(general.id, notice.id)), 50021);
  await client.rest.put(Routes.channelPin(general.id, sent.id));
  matches(await client.rest.get(Routes.channelPins(general.id)), [{ id: sent.id }, { pinned: true }]);
  await fails(client.rest.delete(Routes.channelPin(general.id, NOBODY)), 10008);
  await client.rest.delete(Routes.channelPin(general.id, sent.id));
  matches(await item("messages", sent.id), { pinned: false });
});

test("reactions", async (t) => {
  const { client, channel } = await freshBot(t);
  const release = (await channel("announcements").messages.fetch()).first();
  const left = async () =>
    (await twin.items("reactions"))
      .filter((one) => one.message_id === release.id)
      .map((one) => one.emoji + one.username);
  const party = release.reactions.cache.get("🎉");
  matches([...(await party.users.fetch({ after: USER.carol, limit: 1 })).keys()], [USER.dave]);
  for (const wrong of ["thumbsup", "🎉🎉"]) await fails(release.react(wrong), 10014);
  const [, , reactor] = await causing(client, "messageReactionAdd", () => release.react("👍🏽"));
  assert.equal(reactor.id, BOT);
  for (const emoji of ["🎉", "❤️", "1️⃣"]) await release.react(emoji);
  matches(await item("messages", release.id), { reactions: ["🎉", "👍🏽", "❤️", "1️⃣"] });

  await fails(client.rest.delete(Routes.channelMessageOwnReaction(release.channelId, release.id, "tada")), 10014);
  await causing(client, "messageReactionRemove", () => party.users.remove());
  await needsPermission(() => party.users.remove(USER.dave));
  await party.users.remove(USER.dave);
  assert.deepEqual((await left()).slice(0, 2), ["🎉carol", "🎉farid"]);
  await needsPermission(() => party.remove());
  await causing(client, "messageReactionRemoveEmoji", () => party.remove());
  assert.equal((await left()).length, 3);
  await needsPermission(() => release.reactions.removeAll());
  await causing(client, "messageReactionRemoveAll", () => release.reactions.removeAll());
  assert.deepEqual(await left(), []);
});

test("direct messages, announcements, typing and search", async (t) => {
  const { client, channel } = await freshBot(t);
  const [sent, seen] = await causing(client, "messageCreate", () => client.users.send(USER.dave, "psst"));
  matches(seen, { guildId: null, content: "psst" });
  matches(await item("messages", sent.id), { recipient: "dave", guild: null });
  assert.equal((await client.users.createDM(USER.dave, { force: true })).id, sent.channelId);
  for (const user of [USER.erin, USER.statbot, USER.troll]) await fails(client.users.send(user, "psst"), 50007);
  await fails(client.users.createDM(NOBODY), 50033);

  const news = await channel("announcements").send("2.4.1 is out");
  await news.crosspost();
  matches(await item("messages", news.id), { crossposted: true });
  await fails(news.crosspost(), 40033);
  const [, typing] = await causing(client, "typingStart", () => channel("general").sendTyping());
  assert.equal(typing.channel.id, CHANNEL.general);
  await fails(channel("rules").sendTyping(), 50013);

  const search = (query) => client.rest.get(`/guilds/${GUILD}/messages/search`, { query: new URLSearchParams(query) });
  matches(await search({ content: "free nitro", limit: 1 }), {
    total_results: 3,
    messages: [[{ channel_id: CHANNEL.dev }]],
  });
  matches(await search({ author_id: USER.grace, has: "file" }), { messages: [[{ content: /99%/ }]] });
  matches(await search({ content: "slips" }), { total_results: 0 });
});
