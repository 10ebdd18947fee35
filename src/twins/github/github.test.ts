import { expect, it } from "vitest";
import { startTwin } from "../../../test/support/twin.ts";
import github from "./index.ts";
import { decodeNodeId } from "./node-id.ts";

const ISSUES = "/repos/acme/webapp/issues";

it("files an issue, which criteria then see as the only change", async () => {
  const twin = await startTwin(github, { seed: "small-project" });
  const { status, json } = await twin.send("POST", ISSUES, { title: "Crash", labels: ["BUG"], assignees: ["Bob"] });
  expect([status, json.number, json.html_url]).toEqual([201, 3, "https://github.com/acme/webapp/issues/3"]);
  expect(decodeNodeId(json.node_id)).toEqual({ type: "Issue", key: "1#3" });
  expect(await twin.changes()).toHaveLength(1);
  expect((await twin.items("issues")).at(-1)).toMatchObject({
    key: "acme/webapp#3",
    labels: ["bug"],
    assignees: ["bob"],
  });
  expect((await twin.send("GET", ISSUES)).json.map(({ number }) => number)).toEqual([3, 2, 1]);
});

it("lets anyone read a public repository, but not with a bad credential, and never write", async () => {
  const twin = await startTwin(github, { seed: "small-project", authorization: "" });
  expect((await twin.send("GET", ISSUES)).status).toBe(200);
  expect((await twin.send("GET", ISSUES, undefined, { authorization: "token undefined" })).json.message).toBe(
    "Bad credentials",
  );
  expect((await twin.send("POST", ISSUES, { title: "x" })).json.message).toBe("Requires authentication");
  expect((await twin.send("GET", "/user")).status).toBe(401);
});

it("takes POST for PATCH, and wants a User-Agent", async () => {
  const twin = await startTwin(github, { seed: "small-project" });
  expect((await twin.send("POST", `${ISSUES}/1`, { state: "closed" })).json.state).toBe("closed");
  expect(twin.calls[0].op).toBe("update");
  expect((await twin.send("GET", ISSUES, undefined, { "user-agent": undefined })).status).toBe(403);
});

it("keeps links on its direct URL when it is called there", async () => {
  const twin = await startTwin(github, { seed: "small-project" });
  const origin = "http://127.0.0.1:4000";
  const { download_url } = (await twin.send("GET", `${origin}/repos/acme/webapp/readme`)).json;
  expect(download_url).toBe(`${origin}/raw/acme/webapp/main/README.md`);
  expect((await twin.send("GET", download_url)).text).toMatch(/^# webapp/);
  expect((await twin.send("GET", `${origin}/repos/acme/webapp`)).json.clone_url).toBe(`${origin}/acme/webapp.git`);
  expect((await twin.send("GET", `${origin}/no/such/thing`)).status).toBe(404);
  expect(twin.gaps).toEqual([]);
});

it("a list of issues shows a change to anything in it, though its rows are written only once", async () => {
  const twin = await startTwin(github, { seed: "small-project" });
  const listed = async (origin = "") => (await twin.send("GET", `${origin}/repos/acme/webapp/issues`)).text;
  expect(await listed()).toContain('"name":"bug"');
  await twin.send("PATCH", "/repos/acme/webapp/labels/bug", { new_name: "defect" });
  expect(await listed()).toContain('"name":"defect"');
  expect(await listed("http://127.0.0.1:1")).not.toContain("api.github.com");
});
