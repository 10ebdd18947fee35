// What the discord.js checks share: a logged-in bot, and the ids of the small-server seed.
import { once } from "node:events";
import { Client, Events, GatewayIntentBits, Partials } from "discord.js";
import { control, refused } from "../control.mjs";

export const twin = control("discord");

const numbered = (first, names) =>
  Object.fromEntries(names.split(" ").map((name, at) => [name, String(first + BigInt(at))]));
export const GUILD = "1100000000000000001";
export const BOT = "1090000000000000001";
export const NOBODY = "1999999999999999999";
export const USER = numbered(1000000000000000001n, "alice bob carol dave erin farid grace spammer statbot troll");
export const CHANNEL = numbered(
  1110000000000000001n,
  "info rules announcements community general dev random help lounge modLog staff",
);
export const ROLE = numbered(1120000000000000001n, "admin bot moderator contributor muted");

const EVERY_INTENT = Object.values(GatewayIntentBits).filter(Number.isInteger);

/** Logs a default client in, with the token that it finds in DISCORD_TOKEN. It is destroyed after the test. */
export async function logIn(t, intents = EVERY_INTENT) {
  const client = new Client({ intents, partials: [Partials.Channel, Partials.Message] });
  t.after(() => client.destroy());
  await Promise.all([once(client, Events.ClientReady), client.login()]);
  return { client, guild: client.guilds.cache.get(GUILD), channel: (name) => client.channels.cache.get(CHANNEL[name]) };
}

export async function freshBot(t, intents) {
  await twin.seed("small-server");
  return logIn(t, intents);
}

/** Makes the call as another member, whose permissions are not the bot's. */
export async function as(userId, call) {
  await twin.faults({ bot_user_id: userId });
  try {
    return await call();
  } finally {
    await twin.faults({ bot_user_id: BOT });
  }
}

export const fails = (call, code) => refused(call, { code });

/** A member with no role may not do it. */
export const needsPermission = (call) => fails(as(USER.grace, call), 50013);

export async function item(collection, id) {
  return (await twin.items(collection)).find((one) => one.id === id);
}

/** Resolves to the call's result, and the arguments of the event that it causes. */
export async function causing(client, event, call) {
  const [args, result] = await Promise.all([once(client, event, { signal: AbortSignal.timeout(60_000) }), call()]);
  return [result, ...args];
}
