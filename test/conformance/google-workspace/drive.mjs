import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { beforeEach, describe, it } from "node:test";
import { matches } from "../control.mjs";
import { data, drive, everyPage, fails, item, twin } from "./clients.mjs";

const { files, permissions, comments, replies } = drive;
const file = (name) => item("drive_files", { name });
const idOf = async (name) => (await file(name)).id;
const create = (requestBody, media) => data(files.create({ requestBody, media }));

describe("Drive", () => {
  beforeEach(() => twin.seed("small-team"));

  it("sends four fields unless asked for more, and refuses fields that do not exist", async () => {
    const fileId = await idOf("Roadmap");
    assert.deepEqual(Object.keys(await data(files.get({ fileId }))).sort(), ["id", "kind", "mimeType", "name"]);
    assert.deepEqual(await data(files.get({ fileId, fields: "starred, owners/emailAddress" })), {
      starred: true,
      owners: [{ emailAddress: "alice@acme.test" }],
    });
    assert.deepEqual(await data(files.list({ q: "starred", fields: "nextPageToken, files(name)" })), {
      files: [{ name: "Roadmap" }],
    });
    await fails(files.list({ fields: "items(title)" }), 400, "Invalid field selection items");
    await fails(drive.about.get({}), 400, /'fields' parameter is required/);
    matches(await data(drive.about.get({ fields: "user" })), {
      user: { displayName: "Alice Chen" },
      storageQuota: undefined,
    });
    assert.deepEqual((await data(drive.drives.list())).drives, []);
  });

  it("pages in order, trash included, while files are deleted", async () => {
    const list = (pageToken) =>
      files.list({
        q: "mimeType contains 'document' and 'me' in owners",
        orderBy: "name desc",
        pageSize: 1,
        pageToken,
      });
    const seen = await everyPage(list, "files", ([{ id }]) => files.delete({ fileId: id }));
    assert.deepEqual(
      seen.map(({ name }) => name),
      ["Postmortem: checkout outage", "Old launch notes", "Meeting notes template"],
    );
    assert.equal(await file("Old launch notes"), undefined);
    await fails(files.delete({ fileId: await idOf("Expense policy") }), 403);
    await fails(files.list({ q: "title = 'Roadmap'" }), 400, "Invalid Value");
  });

  it("uploads and downloads bytes unchanged", async () => {
    const bytes = Buffer.from([0, 13, 10, 255, 45, 45, 13]);
    const { id: fileId } = await create(
      { name: "a.bin" },
      { mimeType: "application/octet-stream", body: Readable.from([bytes]) },
    );
    assert.deepEqual(
      Buffer.from(await data(files.get({ fileId, alt: "media" }, { responseType: "arraybuffer" }))),
      bytes,
    );
    await files.update({ fileId, media: { mimeType: "text/plain", body: "second" } });
    matches(await data(files.get({ fileId, fields: "*" })), {
      size: "6",
      md5Checksum: "a9f0e61a137d86aa9db53465e0801612",
    });
    matches(await create(undefined, { mimeType: "text/plain", body: "bare" }), {
      name: "Untitled",
      mimeType: "text/plain",
    });
    const [id] = (await data(files.generateIds({ count: 1 }))).ids;
    matches(await create({ id }), { id });
    await fails(create({ id }), 409);
    await fails(create({ parents: ["Finance"] }), 404, "File not found: Finance.");
    await fails(create({ parents: [fileId] }), 403, /not a folder/);
  });

  it("converts text, exports it and copies it", async () => {
    const mimeType = "application/vnd.google-apps.spreadsheet";
    const { id: fileId } = await create(
      { name: "Sums", mimeType },
      { mimeType: "text/csv", body: '"a,b",2\nc,=B1*3\n' },
    );
    const copy = await data(files.copy({ fileId }));
    assert.equal(copy.name, "Copy of Sums");
    assert.equal(await data(files.export({ fileId: copy.id, mimeType: "text/csv" })), '"a,b",2\r\nc,6');
    const policy = await idOf("Expense policy");
    assert.match(await data(files.export({ fileId: policy, mimeType: "text/plain" })), /^Team leads/);
    assert.match(
      await data(files.export({ fileId: policy, mimeType: "application/pdf" }, { responseType: "text" })),
      /^%PDF.*Team leads/s,
    );
    await fails(files.get({ fileId, alt: "media" }), 403, /Use Export/);
    await fails(files.export({ fileId: await idOf("onboarding.md"), mimeType: "text/plain" }), 403);
    await fails(files.copy({ fileId: await idOf("Finance") }), 403);
  });

  it("moves a file into its new folder's sharing, and trashes a folder's content with it", async () => {
    const [fileId, from, to] = await Promise.all(["Compensation", "Finance", "Engineering"].map(idOf));
    await fails(files.update({ fileId, requestBody: { parents: [to] } }), 403, /addParents/);
    await files.update({
      fileId,
      addParents: to,
      removeParents: from,
      requestBody: { properties: { a: "1", b: "2" } },
    });
    await files.update({ fileId, requestBody: { name: "Pay", properties: { a: null } } });
    matches(await file("Pay"), {
      folder: "Engineering",
      shared_with: ["acme.test"],
      properties: { a: undefined, b: "2" },
      description: "Confidential.",
    });
    await fails(files.update({ fileId: to, addParents: to }), 400);
    await files.update({ fileId: to, requestBody: { trashed: true } });
    matches((await twin.trace()).at(-1), { op: "delete" });
    matches(await file("Pay"), { trashed: true });
    await files.emptyTrash();
    assert.deepEqual(
      (await twin.items("drive_files")).map(({ name }) => name),
      ["Finance", "Invoices", "Meeting notes template", "Expense policy"],
    );
    await fails(files.emptyTrash({ driveId: "0A" }), 404);
  });

  it("shares, changes a role, and takes access away", async () => {
    const fileId = await idOf("Invoices");
    const share = (requestBody, more) => data(permissions.create({ fileId, requestBody, ...more }));
    const { id: permissionId, emailAddress } = await share({
      type: "user",
      role: "reader",
      emailAddress: "dana@northwind.test",
    });
    assert.equal(emailAddress, undefined);
    await share({ type: "anyone", role: "reader" });
    await permissions.update({ fileId, permissionId, requestBody: { role: "writer" } });
    matches(await data(permissions.get({ fileId, permissionId })), { role: "writer" });
    matches(await item("drive_permissions", { email: "dana@northwind.test" }), {
      file_name: "Invoices",
      role: "writer",
    });
    await permissions.delete({ fileId, permissionId });
    matches(await file("Invoices"), { shared_with: ["anyone", "farah@acme.test"] });

    const [owner, , inherited] = (await data(permissions.list({ fileId, fields: "permissions(id,role)" }))).permissions;
    assert.equal(owner.role, "owner");
    await fails(permissions.delete({ fileId, permissionId: inherited.id }), 403, /inherited/);
    await fails(permissions.update({ fileId, permissionId: owner.id, requestBody: { role: "reader" } }), 403);
    await fails(share({ type: "user", role: "reader" }), 400, /emailAddress/);
    await fails(share({ type: "anyone", role: "reader" }, { fileId: await idOf("Expense policy") }), 403);
    const bob = { type: "user", role: "owner", emailAddress: "bob@acme.test" };
    await fails(share(bob), 403, /transferOwnership/);
    await share(bob, { transferOwnership: true });
    matches(await item("drive_permissions", { file_id: fileId, role: "owner" }), { email: "bob@acme.test" });
  });

  it("comments and replies", async () => {
    const at = { fileId: await idOf("Postmortem: checkout outage"), fields: "*" };
    const [bobs] = (await data(comments.list(at))).comments;
    await replies.create({ ...at, commentId: bobs.id, requestBody: { content: "It does not.", action: "resolve" } });
    matches(await data(comments.get({ ...at, commentId: bobs.id })), {
      resolved: true,
      author: { displayName: "Bob Smith" },
    });
    matches(await data(replies.list({ ...at, commentId: bobs.id })), { replies: [{ content: "It does not." }] });
    const { id: commentId } = await data(comments.create({ ...at, requestBody: { content: "Typo" } }));
    await comments.update({ ...at, commentId, requestBody: { content: "Fixed" } });
    matches(await item("drive_comments", { id: commentId }), { content: "Fixed", author: "alice@acme.test" });
    await comments.delete({ ...at, commentId });
    assert.equal(await item("drive_comments", { id: commentId }), undefined);
    await fails(comments.create({ fileId: at.fileId, requestBody: { content: "No fields" } }), 400);
    await fails(comments.update({ ...at, commentId: bobs.id, requestBody: { content: "Mine" } }), 403);
    await fails(comments.delete({ ...at, commentId: bobs.id }), 403);
    await fails(replies.create({ ...at, commentId, requestBody: { content: "Late" } }), 404);
  });
});
