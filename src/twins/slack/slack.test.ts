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
