import assert from "node:assert/strict";
import { test } from "node:test";
import { AuditLogEvent, GuildScheduledEventStatus, Routes } from "discord.js";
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

const memberItem = (name) => item("members", `${GUILD}:${USER[name]}`);

test("the bot reads itself and its guild, changes the guild and leaves it", async (t) => {
  const { client, guild } = await freshBot(t);
  matches(await client.rest.get(Routes.user()), { id: BOT, bot: true });
  matches(await client.users.fetch(USER.carol, { force: true }), { globalName: "Carol Lindqvist", bot: false });
  matches(await client.application.fetch(), { id: BOT, owner: { username: "alice" } });
  matches(await client.rest.get(Routes.oauth2CurrentApplication()), { name: "checkpoint-bot" });
  matches(await client.rest.get(Routes.gateway(), { auth: false }), { url: "wss://gateway.discord.gg" });
  matches((await client.guilds.fetch()).first(), { name: "Acme Community", owner: false });
  matches(await guild.fetch(), { approximateMemberCount: 10, ownerId: USER.alice });
  matches(await guild.fetchPreview(), { description: /Acme CLI/ });
  assert.equal((await guild.emojis.fetch()).size, 0);
  await fails(client.guilds.fetch(NOBODY), 10004);
  assert.deepEqual(await twin.changes(), []);

  await needsPermission(() => guild.setName("Mine"));
  await causing(client, "guildUpdate", () => guild.setName("Acme Users"));
  matches(await item("guilds", GUILD), { name: "Acme Users" });
  await fails(
    as(USER.alice, () => guild.leave()),
    50055,
  );
  await causing(client, "guildDelete", () => guild.leave());
  matches(await item("guilds", GUILD), { member_count: 9 });
  await fails(client.channels.fetch(CHANNEL.general, { force: true }), 50001);
});

test("members are listed, renamed, timed out and kicked, within the hierarchy", async (t) => {
  const { client, guild, channel } = await freshBot(t);
  const { members } = guild;
  const listed = [];
  for (let page; page?.size !== 0; listed.push(...page.keys()))
    page = await members.list({ limit: 4, after: listed.at(-1) });
  assert.deepEqual(listed, [...Object.values(USER).slice(0, 9), BOT]);
  assert.equal((await members.list()).size, 1);
  matches((await members.search({ query: "DAV" })).first(), { displayName: "Dave (docs)" });
  const spammer = await members.fetch({ user: USER.spammer, force: true });
  assert.equal(spammer.user.username, "nitro_drops");
  await fails(members.fetch(USER.troll), 10007);

  await causing(client, "guildMemberUpdate", () => members.edit(USER.carol, { nick: "Carol (mod)" }));
  matches(await memberItem("carol"), { display_name: "Carol (mod)" });
  await members.me.setNickname("Helper");
  matches(await item("members", `${GUILD}:${BOT}`), { nick: "Helper" });
  await fails(members.me.setNickname("x".repeat(33)), 50035);
  for (const above of [USER.alice, USER.bob]) {
    await fails(members.edit(above, { nick: "x" }), 50013);
    await fails(members.kick(above), 50013);
  }

  await fails(spammer.timeout(29 * 86_400_000), 50035);
  assert.equal((await spammer.timeout(60_000)).isCommunicationDisabled(), true);
  await fails(
    as(USER.spammer, () => channel("general").send("more")),
    50013,
  );
  await spammer.timeout(null);
  matches(await memberItem("spammer"), { timed_out_until: null });
  await needsPermission(() => spammer.kick());
  await causing(client, "guildMemberRemove", () => spammer.kick("Scam links ☠"));
  assert.equal(await memberItem("spammer"), undefined);
  const { entries } = await guild.fetchAuditLogs({ type: AuditLogEvent.MemberKick });
  matches([...entries.values()], [{ reason: "Scam links ☠", executorId: BOT, targetId: USER.spammer }]);
  matches((await guild.fetchAuditLogs({ limit: 100 })).entries.first(), { action: AuditLogEvent.MemberKick });
});

test("roles are managed only below the bot's own", async (t) => {
  const { client, guild } = await freshBot(t);
  const { roles, members } = guild;
  assert.equal((await roles.fetch()).size, 6);
  matches(await roles.fetch(ROLE.bot, { force: true }), { managed: true, tags: { botId: BOT } });
  matches(await client.rest.get(`/guilds/${GUILD}/roles/member-counts`), { [ROLE.contributor]: 3 });
  await fails(roles.create({ name: "Root", permissions: ["Administrator"] }), 50013);
  const [role] = await causing(client, "roleCreate", () =>
    roles.create({ name: "Beta", colors: { primaryColor: 255 }, permissions: ["PinMessages"] }),
  );
  await role.setMentionable();
  matches(await item("roles", role.id), {
    name: "Beta",
    color: 255,
    mentionable: true,
    permission_names: ["PIN_MESSAGES"],
  });
  await fails(roles.edit(ROLE.admin, { name: "x" }), 50013);

  const grace = { user: USER.grace, role };
  await members.addRole(grace);
  matches(await memberItem("grace"), { roles: ["Beta"] });
  for (const high of [ROLE.admin, ROLE.bot]) await fails(members.addRole({ ...grace, role: high }), 50013);
  await fails(members.removeRole({ user: USER.bob, role: ROLE.admin }), 50013);
  await members.removeRole(grace);
  matches(await memberItem("grace"), { roles: [] });
  await members.edit(USER.bob, { roles: [ROLE.admin, role.id] });
  matches(await memberItem("bob"), { roles: ["Admin", "Beta"] });

  await fails(roles.setPositions([{ role, position: 6 }]), 50013);
  await role.setPosition(3);
  const order = (await twin.items("roles")).sort((a, b) => a.position - b.position).map(({ name }) => name);
  assert.deepEqual(order, ["@everyone", "Muted", "Contributor", "Beta", "Moderator", "Checkpoint", "Admin"]);
  await fails(roles.delete(GUILD), 50028);
  await causing(client, "roleDelete", () => role.delete());
  matches(await memberItem("bob"), { roles: ["Admin"] });
});

test("bans", async (t) => {
  const { client, guild, channel } = await freshBot(t);
  const { bans } = guild;
  const fresh = await as(USER.spammer, () => channel("general").send("more spam"));
  await fails(bans.create(USER.bob), 50013);
  await causing(client, "guildBanAdd", () => bans.create(USER.spammer, { reason: "Scam", deleteMessageSeconds: 3600 }));
  matches(await bans.fetch({ user: USER.spammer, force: true }), { reason: "Scam" });
  assert.equal(await memberItem("spammer"), undefined);
  assert.equal(await item("messages", fresh.id), undefined);
  assert.equal((await twin.items("messages")).filter(({ author }) => author === "nitro_drops").length, 0);

  matches(await bans.bulkCreate([USER.grace, USER.alice, USER.troll]), {
    bannedUsers: [USER.grace],
    failedUsers: [USER.alice, USER.troll],
  });
  await fails(bans.bulkCreate([USER.alice]), 500000);
  assert.deepEqual([...(await bans.fetch({ after: USER.grace, limit: 5 })).keys()], [USER.spammer, USER.troll]);
  await causing(client, "guildBanRemove", () => bans.remove(USER.troll));
  matches(await twin.items("bans"), [{ username: "nitro_drops" }, { username: "grace" }]);
  await fails(bans.remove(USER.troll), 10026);
});

test("scheduled events", async (t) => {
  const { client, guild } = await freshBot(t);
  const events = guild.scheduledEvents;
  const call = {
    name: "Community call",
    privacyLevel: 2,
    entityType: 2,
    channel: CHANNEL.lounge,
    scheduledStartTime: Date.now() + 86_400_000,
  };
  await fails(events.create({ ...call, scheduledStartTime: Date.now() - 60_000 }), 50035);
  await fails(events.create({ ...call, channel: CHANNEL.general }), 50024);
  const [event] = await causing(client, "guildScheduledEventCreate", () => events.create(call));
  matches([...(await events.fetch()).values()], [{ name: "Community call", channelId: CHANNEL.lounge }]);
  await event.setName("March call");
  matches(await events.fetch({ guildScheduledEvent: event.id, force: true }), { name: "March call" });
  await fails(event.setStatus(GuildScheduledEventStatus.Completed), 50035);
  await event.setStatus(GuildScheduledEventStatus.Canceled);
  matches(await twin.items("scheduled_events"), [{ status: "canceled" }]);
  await needsPermission(() => event.delete());
  await event.delete();
  assert.deepEqual(await twin.items("scheduled_events"), []);
});
