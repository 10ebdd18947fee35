import assert from "node:assert/strict";
import { test } from "node:test";
import { ChannelType, Routes } from "discord.js";
import { matches } from "../control.mjs";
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

test("channels are created, changed, moved and deleted", async (t) => {
  const { client, guild, channel } = await freshBot(t);
  assert.equal((await guild.channels.fetch()).size, 11);
  matches(await client.channels.fetch(CHANNEL.dev, { force: true }), { name: "dev", parentId: CHANNEL.community });
  await needsPermission(() => guild.channels.create({ name: "mine" }));
  await fails(guild.channels.create({ name: "x", parent: CHANNEL.general }), 50035);
  const [made, seen] = await causing(client, "channelCreate", () =>
    guild.channels.create({ name: "Release Notes!", parent: CHANNEL.community }),
  );
  assert.equal(seen.id, made.id);
  matches(await item("channels", made.id), {
    name: "release-notes",
    kind: "text",
    parent: "Community",
    overwrites: { length: 3 },
  });

  await needsPermission(() => made.setTopic("no"));
  await made.edit({ topic: "What shipped", rateLimitPerUser: 30 });
  matches(await item("channels", made.id), { topic: "What shipped", rate_limit_per_user: 30, name: "release-notes" });
  const move = () =>
    guild.channels.setPositions([{ channel: made, position: 1, parent: CHANNEL.info, lockPermissions: true }]);
  await needsPermission(move);
  await move();
  matches(await item("channels", made.id), {
    parent: "Information",
    position: 1,
    overwrites: { 2: "@everyone deny SEND_MESSAGES" },
  });

  await needsPermission(() => channel("dev").delete());
  await causing(client, "channelDelete", () => channel("dev").delete());
  for (const collection of ["messages", "webhooks"])
    assert.ok((await twin.items(collection)).every((one) => one.channel !== "dev"));
  assert.equal((await twin.items("threads")).length, 2);
  await channel("community").delete();
  matches(await item("channels", CHANNEL.general), { parent_id: null });
});

test("overwrites apply in Discord's order, and agree with the client's own calculation", async (t) => {
  const { client, guild, channel } = await freshBot(t);
  const general = channel("general");
  const set = (id, options) => causing(client, "channelUpdate", () => general.permissionOverwrites.edit(id, options));
  async function writers() {
    const able = [];
    for (const name of ["bob", "carol", "dave", "grace"]) {
      const sent = await as(USER[name], () => general.send("hi")).catch((error) => assert.equal(error.code, 50013));
      assert.equal(
        Boolean(sent),
        general.permissionsFor(guild.members.cache.get(USER[name])).has("SendMessages"),
        name,
      );
      if (sent) able.push(name);
    }
    return able.join();
  }
  await needsPermission(() => general.permissionOverwrites.edit(GUILD, { SendMessages: false }));
  await fails(general.permissionOverwrites.edit(ROLE.muted, { ManageRoles: true }), 50013);
  await set(GUILD, { SendMessages: false });
  assert.equal(await writers(), "bob");
  await set(ROLE.contributor, { SendMessages: true });
  await set(ROLE.moderator, { SendMessages: false });
  assert.equal(await writers(), "bob,carol,dave");
  await set(USER.dave, { SendMessages: false });
  assert.equal(await writers(), "bob,carol");
  await causing(client, "channelUpdate", () => general.permissionOverwrites.delete(USER.dave));
  assert.equal(await writers(), "bob,carol,dave");
  await fails(client.rest.delete(Routes.channelPermission(general.id, USER.dave)), 10009);

  await set(GUILD, { ReadMessageHistory: false });
  assert.equal((await general.messages.fetch()).size, 0);
});

test("threads are started, archived, woken and locked", async (t) => {
  const { client, guild, channel } = await freshBot(t);
  const dev = channel("dev");
  const opening = await dev.send("Let us look into it");
  const [thread, seen] = await causing(client, "threadCreate", () => opening.startThread({ name: "Flaky test" }));
  assert.deepEqual([thread.id, seen.id], [opening.id, opening.id]);
  await fails(dev.threads.create({ name: "again", startMessage: opening.id }), 160004);
  const said = await thread.send(`<@${USER.farid}> any idea?`);
  matches(await item("threads", thread.id), {
    parent: "dev",
    owner_id: BOT,
    message_count: 1,
    members: ["checkpoint-bot", "farid"],
  });
  matches(
    (await guild.channels.fetchActiveThreads()).threads.map(({ name }) => name),
    ["Flaky test", "Sync hangs on large folders"],
  );

  await needsPermission(() => thread.setName("mine"));
  await thread.setArchived();
  await fails(thread.setName("late"), 50083);
  await fails(said.edit("late"), 50083);
  const page = await dev.threads.fetchArchived({ limit: 2 });
  assert.deepEqual(
    page.threads.map(({ name }) => name),
    ["Flaky test", "2.4 upgrade guide"],
  );
  matches(await dev.threads.fetchArchived({ before: page.threads.first().archivedAt }), {
    threads: { size: 1 },
    hasMore: false,
  });
  await as(USER.grace, () => thread.send("Still failing"));
  matches(await item("threads", thread.id), { archived: false });
  await thread.setLocked();
  await fails(
    as(USER.grace, () => thread.send("Hello?")),
    160005,
  );
  await causing(client, "threadDelete", () => thread.delete());
  assert.equal(await item("threads", thread.id), undefined);
});

test("a private thread is open only to its members", async (t) => {
  const { client, channel } = await freshBot(t);
  const general = channel("general");
  const members = async () => (await item("threads", thread.id)).members.join();
  await fails(channel("rules").threads.create({ name: "no" }), 50013);
  const thread = await general.threads.create({ name: "Appeal", type: ChannelType.PrivateThread });
  await fails(
    as(USER.grace, () => thread.send("hi")),
    50001,
  );
  await fails(thread.members.add(NOBODY), 10013);
  await causing(client, "threadMembersUpdate", () => thread.members.add(USER.grace));
  await as(USER.grace, () => thread.send("hi"));
  assert.deepEqual([...(await thread.members.fetch()).keys()], [BOT, USER.grace]);
  matches(await thread.members.fetch({ member: USER.grace, withMember: true, force: true }), {
    guildMember: { displayName: "grace" },
  });
  await needsPermission(() => thread.members.remove(BOT));
  await thread.members.remove(USER.grace);
  await thread.leave();
  assert.equal(await members(), "");
  await thread.join();
  assert.equal(await members(), "checkpoint-bot");

  await thread.setArchived();
  await fails(thread.leave(), 50083);
  await fails(thread.join(), 50083);
  for (const fetchAll of [true, false]) {
    assert.deepEqual(
      [...(await general.threads.fetchArchived({ type: "private", fetchAll })).threads.keys()],
      [thread.id],
    );
  }
});

test("forum posts carry tags and a first message", async (t) => {
  const { channel } = await freshBot(t);
  const help = channel("help");
  const [bug, , solved] = help.availableTags.map(({ id }) => id);
  await fails(help.threads.create({ name: "x", message: { content: "x" }, appliedTags: [NOBODY] }), 50035);
  const post = await help.threads.create({
    name: "Known issue",
    message: { content: "Sync hangs" },
    appliedTags: [bug],
  });
  assert.equal((await post.fetchStarterMessage()).content, "Sync hangs");
  await post.setAppliedTags([bug, solved]);
  matches(await item("threads", post.id), { parent: "help", tags: ["bug", "solved"], message_count: 1 });
});

test("invites", async (t) => {
  const { client, guild, channel } = await freshBot(t);
  const dev = channel("dev");
  await fails(dev.createInvite({ maxAge: 604_801 }), 50035);
  const [invite] = await causing(client, "inviteCreate", () => dev.createInvite({ maxAge: 600, maxUses: 5 }));
  assert.equal((await dev.createInvite({ maxAge: 600, maxUses: 5 })).code, invite.code);
  matches([...(await dev.fetchInvites()).values()], [{ maxUses: 5, inviterId: BOT }]);
  assert.equal((await guild.invites.fetch()).size, 2);
  matches(await client.fetchInvite(invite.url), { guild: { name: "Acme Community" }, memberCount: 10 });
  await needsPermission(() => invite.delete());
  await causing(client, "inviteDelete", () => invite.delete());
  await fails(client.fetchInvite(invite.code), 10006);
});
