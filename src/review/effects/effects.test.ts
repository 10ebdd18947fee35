import { linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { flowProject, mockServer, plain } from "../../../test/support/flows.ts";
import { tempFolder } from "../../../test/support/folders.ts";
import { auditFlow } from "../audit.ts";

const DENIED = { success: false, error_kind: "permission" };

describe("files", () => {
  it("are relative to the flow, and without permissions only those under its folder are open", async () => {
    const flows = flowProject({ "a/flow.dvl": "Try:\n  Write 1 to path", "a-side/x": "", "b/x": "" });
    symlinkSync(join(flows.folder, "b"), join(flows.folder, "a/link"));
    symlinkSync(join(flows.folder, "b/new"), join(flows.folder, "a/broken"));
    for (const path of ["../b/new", "../a-side/new", join(flows.folder, "b/new"), "link/new", "link/d/new", "broken"]) {
      expect(await flows.run({ input: { path } }, "a/flow.dvl"), path).toMatchObject(DENIED);
    }
    expect(readdirSync(join(flows.folder, "b"))).toEqual(["x"]);
    await flows.run({ input: { path: "sub/../new" } }, "a/flow.dvl");
    expect(flows.read("a/new")).toBe("1");
  });

  it("are open only as the block says, also after an approval", async () => {
    const source = (line: string) =>
      `Permissions:\n  Read files from "in"\nRead JSON from "in/a.json" as a\nCheckpoint "?"\n${line}`;
    for (const line of ['Write a to "in/b.json"', 'Read JSON from "b.json" as b']) {
      const flows = flowProject({ "flow.dvl": source(line), "in/a.json": "1", "b.json": "2" });
      expect(await flows.resume(await flows.approved())).toMatchObject({ ...DENIED, line: 5 });
    }
  });

  it("do not follow a permitted folder that became a link after the review", async () => {
    const flows = flowProject({
      "flow.dvl": 'Permissions:\n  Write files to "out"\nCheckpoint "?"\nWrite 1 to "out/x"',
    });
    const [id, elsewhere] = [await flows.approved(), tempFolder()];
    symlinkSync(elsewhere, join(flows.folder, "out"));
    expect(await flows.resume(id)).toMatchObject(DENIED);
    expect(readdirSync(elsewhere)).toEqual([]);
  });

  it("never include the flow itself, or the project's settings, keys and records", async () => {
    const open = "Permissions:\n  Read files\n  Write files\n";
    const flows = flowProject({
      "flow.dvl": `${open}Append "#" to file path`,
      "read.dvl": `${open}Read CSV from path as x`,
      "checkpoint.toml": "",
    });
    symlinkSync("checkpoint.toml", join(flows.folder, "soft"));
    linkSync(join(flows.folder, "checkpoint.toml"), join(flows.folder, "hard"));
    const key = join(flows.home, ".checkpoint/keys/ed25519");
    const paths = [
      "flow.dvl",
      "checkpoint.toml",
      "sub/Checkpoint.TOML",
      ".checkpoint/local/reviews.db",
      ".env",
      ".git/hooks/x",
    ];
    for (const path of [...paths, "soft", "hard", key])
      expect(await flows.run({ input: { path } }), path).toMatchObject(DENIED);
    expect(await flows.run({ input: { path: key } }, "read.dvl")).toMatchObject(DENIED);
    expect(flows.read("checkpoint.toml")).toBe("");
    expect(await flows.run({ input: { path: join(tempFolder(), "x") } })).toMatchObject({ success: true });
  });

  it("get no formula from Write or Append either", async () => {
    const flows = flowProject({
      "flow.dvl": 'Write "a,b\\n" to "x.csv"\nAppend name plus "," plus -5 to file "x.csv"',
    });
    await flows.run({ input: { name: "=1+1" } });
    expect(flows.read("x.csv")).toBe("a,b\n'=1+1,-5\n");
  });
});

describe("requests", () => {
  const permitting = (...hosts: string[]) =>
    `Permissions:\n${hosts.map((host) => `  HTTP requests to ${host}\n`).join("")}`;

  it("need a permission for the host, and for each that a redirect leads to", async () => {
    const other = await mockServer((_, response) => response.end("hello"));
    const first = await mockServer((_, response) => response.writeHead(302, { location: other.url }).end());
    const get = `Try:\n  Get the url at "${first.url}" as page\nRespond with body of page`;
    expect(await flowProject({ "flow.dvl": get }).run()).toMatchObject(DENIED);
    expect(first.requests).toEqual([]);
    expect(await flowProject({ "flow.dvl": permitting(`"${first.host}"`) + get }).run()).toMatchObject(DENIED);
    expect(other.requests).toEqual([]);

    const both = permitting(`"${first.host}" with header "X-Key" from "KEY"`, `"${other.host}"`);
    expect(await flowProject({ "flow.dvl": both + get }, { KEY: "k-123" }).run()).toMatchObject({ response: "hello" });
    expect([first.requests.at(-1)?.headers["x-key"], other.requests[0]?.headers["x-key"]]).toEqual([
      "k-123",
      undefined,
    ]);
  });

  it("send a credential that is stored nowhere, and whose absence does not cost the approval", async () => {
    const api = await mockServer(({ headers }, response) =>
      response.writeHead(201, { "content-type": "application/json" }).end(`{"saw": "${headers.authorization}"}`),
    );
    const source = `${permitting(`"${api.host}" with bearer token from "TOKEN"`)}Checkpoint "?"
Post to "${api.url}" with record with 19.90 as amount as reply`;
    const env: Record<string, string> = {};
    const flows = flowProject({ "flow.dvl": source }, env);
    const id = await flows.approved();
    await expect(flows.resume(id)).rejects.toThrow("TOKEN is not set");
    env.TOKEN = "very-secret-value";
    expect(plain(await flows.resume(id)).context.reply).toMatchObject({ status: 201, body: { saw: "Bearer [TOKEN]" } });
    expect(api.requests).toMatchObject([
      { body: '{"amount":19.90}', headers: { authorization: `Bearer ${env.TOKEN}` } },
    ]);
    const local = join(flows.folder, ".checkpoint/local");
    for (const file of readdirSync(local)) expect(readFileSync(join(local, file)).includes(env.TOKEN)).toBe(false);
  });

  it.each([
    ["is refused", (response) => response.writeHead(422).end("no"), undefined, 2],
    ["has moved", (response) => response.writeHead(301, { location: "/new" }).end(), "uncertain", 1],
    ["loses its connection", (response) => response.destroy(), "uncertain", 1],
    ["gets a gateway's timeout", (response) => response.writeHead(504).end(), "uncertain", 1],
  ])("may be tried again only if it surely failed: a post that %s", async (_, answer, kind, sent) => {
    const api = await mockServer((_request, response) => answer(response));
    const source = `${permitting(`"${api.host}"`)}For each n in list of 1, 2:\n  Try:\n    Post to "${api.url}" with n`;
    expect((await flowProject({ "flow.dvl": source }).run()).error_kind).toBe(kind);
    expect(api.requests).toHaveLength(sent);
  });

  it("leave a post uncertain when the flow is interrupted in it, and go on after one that never left", async () => {
    const stop = new AbortController();
    const api = await mockServer(() => stop.abort());
    const flows = flowProject({ "flow.dvl": `${permitting(`"${api.host}"`)}Try:\n  Post to "${api.url}" with 1` });
    const { error_kind, run_id } = await flows.run({ signal: stop.signal });
    expect(error_kind).toBe("uncertain");
    expect(await auditFlow(run_id, flows.options())).toMatchObject({ verified: true, state: "uncertain" });
    api.server.close().closeAllConnections();
    expect((await flows.run()).results.at(-1)).toMatchObject({
      kind: "caught",
      text: expect.stringContaining("REFUSED"),
    });
  });

  it.each([
    ["more than 0.1 seconds", () => undefined, 0.1],
    ["over 10 MiB", (response) => response.end(Buffer.alloc(11 * 2 ** 20)), 60],
    ["more than 5 redirects", (response) => response.writeHead(302, { location: "/" }).end(), 60],
  ])("stop at %s", async (words, answer, seconds) => {
    const api = await mockServer((_request, response) => answer(response));
    const source = `${permitting(`"${api.host}"`)}Get the url at "${api.url}" as x`;
    const flows = flowProject({ "flow.dvl": source, "checkpoint.toml": `[review]\nhttp_timeout = ${seconds}` });
    expect((await flows.run()).error).toContain(words);
  });
});
