import assert from "node:assert/strict";
import test from "node:test";
import { refused } from "../../control.mjs";
import { clientFor, fails, gives, octokit, twin } from "./client.mjs";

const { issues, repos } = clientFor("webapp");

test("faults arrive in GitHub's shape", async () => {
  await twin.seed("small-project");
  await twin.faults({ read_only: true });
  await fails(issues.create({ title: "x" }), 403, /Resource not accessible/);
  await gives(repos.generateReleaseNotes({ tag_name: "v1" }), { name: "v1" });
  await twin.faults({ fail: [{ status: 502, times: 1 }] });
  await fails(repos.get(), 502, /Server Error/);
  await twin.faults({ fail: [], rate_limit: 0 });
  await refused(repos.get(), {
    status: 429,
    message: /^API rate limit exceeded/,
    response: { headers: { "x-ratelimit-remaining": "0" } },
  });
  await gives(octokit.rateLimit.get(), { rate: { remaining: 0 } });
});

test("gaps, unknown operations and bad requests are told apart", async () => {
  await twin.seed("enterprise-repo");
  await fails(octokit.gists.list(), 400, /does not support/);
  await fails(octokit.request("GET /repos/bigco/monolith/bugs"), 404);
  assert.equal((await fetch("https://github.com/bigco/monolith/issues/1")).status, 400);
  assert.deepEqual(
    (await twin.trace()).map(({ gap }) => gap ?? false),
    [true, false, true],
  );
  await fails(octokit.request("POST /repos/bigco/monolith/issues", { data: "{" }), 400, /Problems parsing JSON/);
  for (const url of [
    "api.github.com/repos/bigco/monolith",
    "raw.githubusercontent.com/bigco/monolith/main/README.md",
  ]) {
    assert.equal((await fetch(`https://${url}`)).status, 404, "a private repository is hidden without a credential");
  }
  const { download_url } = await gives(repos.getReadme({ owner: "bigco", repo: "monolith" }));
  assert.match(await (await fetch(download_url)).text(), /^# monolith/);
});
