import { expect, it } from "vitest";
import { startTwin } from "../../../test/support/twin.ts";
import discord from "./index.ts";
import { timeOf } from "./snowflake.ts";

const MESSAGES = "/api/v10/channels/1110000000000000005/messages";
const now = Date.UTC(2027, 0, 2, 3, 4, 5, 6);
const start = () => startTwin(discord, { seed: "small-server", authorization: "Bot any", clock: { now: () => now } });

it("gives rising ids that hold the time, and the same ones to runs at the same time", async () => {
  const runs = [];
  for (const { send } of [await start(), await start()]) {
    const post = async () => (await send("POST", MESSAGES, { content: "hi" })).json.id;
    runs.push([await post(), await post()]);
  }
  expect(runs[0].map(timeOf)).toEqual([now, now]);
  expect(BigInt(runs[0][1])).toBeGreaterThan(BigInt(runs[0][0]));
  expect(runs[1]).toEqual(runs[0]);
});

it("reads an id that is sent as a JSON number exactly, and leaves digits in text alone", async () => {
  const { send, calls } = await start();
  const { id } = (await send("POST", MESSAGES, { content: "first" })).json;
  const reply = await send("POST", MESSAGES, `{"content":"\\" ${id}","message_reference":{"message_id":${id}}}`);
  expect(reply.json).toMatchObject({ content: `" ${id}`, referenced_message: { id } });
  expect(calls[1].body).toMatchObject({ message_reference: { message_id: id } });
});
