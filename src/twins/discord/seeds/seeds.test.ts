import { expect, it } from "vitest";
import { startTwin } from "../../../../test/support/twin.ts";
import { digestOf } from "../../../record/digest.ts";
import discord from "../index.ts";
import { timeOf } from "../snowflake.ts";

const authorization = `Bot ${discord.token}`;

it.each([
  ["small-server", { members: 10, channels: 11, threads: 3, messages: 23, bans: 1, webhooks: 1 }],
  ["incident-response", { members: 8, channels: 9, threads: 2, messages: 23, bans: 0, webhooks: 1 }],
])("builds %s, whose ids hold their times and whose records refer to one another", async (seed, sizes) => {
  const { items } = await startTwin(discord, { seed, authorization });
  for (const [name, size] of Object.entries(sizes)) expect(await items(name), name).toHaveLength(size);
  const places = [...(await items("channels")), ...(await items("threads"))];
  const messages = await items("messages");
  const authors = [...(await items("members")).map(({ user_id }) => user_id), (await items("webhooks"))[0].id];
  for (const { id, created_at, author_id, reply_to } of messages) {
    expect(timeOf(id)).toBe(Date.parse(created_at));
    expect(authors).toContain(author_id);
    if (reply_to !== null) expect(messages.map((other) => other.id)).toContain(reply_to);
  }
  expect(places.reduce((sum, { message_count }) => sum + message_count, 0)).toBe(messages.length);
  expect((await items("roles")).map(({ position }) => position).sort()).toEqual([...(await items("roles")).keys()]);
});

it("keeps every seeded id, since scenarios name them", async () => {
  const digests = [];
  for (const seed of ["small-server", "incident-response"]) {
    const { collections } = (await discord.prepare({ name: seed })).snapshot;
    digests.push(
      digestOf(Object.values(collections).map(({ items, key }) => items.map((item) => item[key]))).slice(0, 12),
    );
  }
  expect(digests).toMatchInlineSnapshot(`
    [
      "0b0f3f9a8187",
      "de1954535d76",
    ]
  `);
});
