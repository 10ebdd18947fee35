import { expect, it } from "vitest";
import { startTwin } from "../../../../test/support/twin.ts";
import github from "../index.ts";

it.each(github.seeds.map(({ name }) => name))(
  "builds %s as a consistent history that reads leave alone",
  async (seed) => {
    const twin = await startTwin(github, { seed, faults: { rate_limit: null } });
    const [issues, pulls, comments] = await Promise.all(["issues", "pulls", "comments"].map(twin.items));
    for (const { full_name } of await twin.items("repos")) {
      const all = [...issues, ...pulls].filter(({ repo }) => repo === full_name).sort((a, b) => a.number - b.number);
      expect(all.map(({ number }) => number)).toEqual(all.map((_, at) => at + 1));
      expect(all.map(({ created_at }) => created_at)).toEqual(all.map(({ created_at }) => created_at).sort());
      for (const path of ["", "/issues", "/pulls", "/commits", "/contents", "/actions/runs"]) {
        expect((await twin.send("GET", `/repos/${full_name}${path}`)).status).toBe(200);
      }
    }
    for (const { key, comments: count } of issues)
      expect(comments.filter(({ issue }) => issue === key)).toHaveLength(count);
    expect(await twin.changes()).toEqual([]);
  },
);

it.each([
  ["merge-conflict", "acme/webapp", { 1: "dirty", 2: "clean" }],
  ["ci-cd-pipeline", "acme/webapp", { 1: "clean", 2: "unstable", 3: "unstable" }],
  ["enterprise-repo", "bigco/monolith", { 5: "unknown", 6: "clean", 7: "blocked", 8: "blocked", 9: "draft" }],
])("gives the pull requests of %s the states it promises", async (seed, repo, states) => {
  const twin = await startTwin(github, { seed });
  for (const [number, state] of Object.entries(states)) {
    expect((await twin.send("GET", `/repos/${repo}/pulls/${number}`)).json.mergeable_state).toBe(state);
  }
});

it("has a backlog of 150 different issues, 120 of them open", async () => {
  const issues = await (await startTwin(github, { seed: "large-backlog" })).items("issues");
  expect(new Set(issues.map(({ title }) => title)).size).toBe(150);
  expect(issues.filter(({ state }) => state === "open")).toHaveLength(120);
});

it("refills rate-limited at the reset that it advertises", async () => {
  let now = Date.now();
  const twin = await startTwin(github, { seed: "rate-limited", clock: { now: () => now } });
  for (let call = 0; call < 5; call++) expect((await twin.send("GET", "/user")).status).toBe(200);
  const { status, headers } = await twin.send("GET", "/user");
  expect([status, headers["x-ratelimit-remaining"], headers["retry-after"]]).toEqual([429, "0", "5"]);
  expect((await twin.send("GET", "/rate_limit")).json.rate).toMatchObject({ limit: 5, remaining: 0 });
  now = Number(headers["x-ratelimit-reset"]) * 1000 - 1;
  expect((await twin.send("GET", "/user")).status).toBe(429);
  now += 1;
  expect((await twin.send("GET", "/user")).status).toBe(200);
});

it("refuses writes under permissions-denied", async () => {
  const twin = await startTwin(github, { seed: "permissions-denied" });
  expect((await twin.send("POST", "/repos/acme/webapp/issues", { title: "x" })).status).toBe(403);
});
