import assert from "node:assert/strict";
import { beforeEach, describe, it } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { matches } from "../control.mjs";
import { item, twin } from "./clients.mjs";

async function connect(test, url) {
  const client = new Client({ name: "conformance", version: "1" });
  const headers = { authorization: `Bearer ${process.env.GOOGLE_OAUTH_ACCESS_TOKEN}` };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  test.after(() => client.close());
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  }
  return { call, names: (await client.listTools()).tools.map(({ name }) => name) };
}

describe("MCP", () => {
  beforeEach(() => twin.seed("small-team"));

  it("serves Gmail's tools at its host", async (test) => {
    const { call, names } = await connect(test, "https://gmailmcp.googleapis.com/mcp/v1");
    assert.ok(!names.includes("list_events") && !names.some((name) => name.includes("send")));
    const [{ id: threadId, messages }] = (await call("search_threads", { query: "NW-1042" })).threads;
    const messageId = messages[0].id;
    matches(messages, [{ sender: "dana@northwind.test", plaintextBody: undefined }]);
    matches(await call("get_thread", { threadId }), { messages: [{ plaintextBody: /1,240/ }] });
    const draft = await call("create_draft", {
      to: ["dana@northwind.test"],
      bcc: ["farah@acme.test"],
      body: "Approved",
      replyToMessageId: messageId,
    });
    matches(await item("gmail_drafts", { id: draft.id }), {
      thread_id: threadId,
      subject: "Re: Invoice NW-1042",
      bcc: "farah@acme.test",
    });
    matches(await call("list_drafts", { query: "approved" }), { drafts: [{ id: draft.id }] });
    const { labelId } = await call("create_label", { displayName: "Due" });
    matches((await call("list_labels")).labels.at(-1), { labelId, name: "Due" });
    await call("label_message", { messageId, labelIds: [labelId] });
    await call("label_thread", { threadId, labelIds: ["STARRED"] });
    await call("unlabel_message", { messageId, labelIds: ["UNREAD"] });
    await call("unlabel_thread", { threadId, labelIds: ["INBOX"] });
    matches(await call("get_message", { messageId }), { labelIds: [labelId, "STARRED"] });
    await assert.rejects(call("label_message", { messageId, labelIds: ["Due"] }), /Invalid label/);
  });

  it("serves Calendar's tools at its host", async (test) => {
    const { call } = await connect(test, "https://calendarmcp.googleapis.com/mcp/v1");
    assert.equal((await call("list_calendars")).calendars.length, 2);
    const times = { startTime: "2021-03-01T10:00:00", endTime: "2021-03-01T11:00:00", timeZone: "Europe/Paris" };
    const { id: eventId } = await call("create_event", {
      summary: "Sync",
      ...times,
      attendeeEmails: ["bob@acme.test"],
    });
    await call("update_event", {
      eventId,
      startTime: "2021-03-01T12:00:00",
      addedAttendees: [{ email: "erik@acme.test" }],
    });
    matches(await item("calendar_events", { id: eventId }), {
      start: "2021-03-01T11:00:00Z",
      minutes: 60,
      notified: ["bob@acme.test", "erik@acme.test"],
    });
    const day = { startTime: "2021-03-01", endTime: "2021-03-02" };
    matches(await call("list_events", day), { events: [{ id: eventId }] });
    matches(
      await call("suggest_time", {
        ...day,
        attendeeEmails: ["erik@acme.test"],
        preferences: { startHour: "09:00", endHour: "12:15" },
      }),
      {
        timeSlots: [{ start: { dateTime: "2021-03-01T09:00:00Z" }, end: { dateTime: "2021-03-01T11:00:00Z" } }],
      },
    );
    await call("delete_event", { eventId });
    matches(await call("get_event", { eventId }), { status: "cancelled" });
    const [budget] = (await call("search_events", { query: "budget" })).events;
    await call("respond_to_event", { eventId: budget.id, responseStatus: "declined" });
    matches(await item("calendar_events", { id: budget.id }), {
      accepted: ["farah@acme.test"],
      declined: ["alice@acme.test"],
    });
  });

  it("serves Drive's tools, with all the others, at the twin's own address", async (test) => {
    const { call, names } = await connect(test, `${process.env.CHECKPOINT_GOOGLE_WORKSPACE_URL}/mcp/`);
    assert.equal(names.length, 28);
    const [folder] = (await call("search_files", { query: "title = 'Finance' and owner = 'me'" })).files;
    const made = await call("create_file", {
      title: "Notes",
      parentId: folder.id,
      contentMimeType: "text/plain",
      textContent: "Hi",
    });
    const { id: fileId } = await call("copy_file", { fileId: made.id, title: "More notes" });
    matches(await call("get_file_metadata", { fileId }), {
      title: "More notes",
      parentId: folder.id,
      mimeType: /document$/,
    });
    matches(await call("read_file_content", { fileId }), { fileContent: "Hi" });
    matches(await call("download_file_content", { fileId, exportMimeType: "text/plain" }), { content: "SGk=" });
    matches(await call("get_file_permissions", { fileId }), {
      permissions: [{ role: "owner" }, { emailAddress: "farah@acme.test" }],
    });
    matches(await call("list_recent_files", { pageSize: 1 }), { files: [{ contentSnippet: "Hi" }] });
    assert.equal((await call("search_files", { query: `parentId = '${folder.id}'` })).files.length, 4);
    await assert.rejects(call("share_file", { fileId }), /twin does not support/);
  });
});
