import { expect } from "vitest";
import github from "../../../src/twins/github/index.ts";
import { restRoutes } from "../../../src/twins/github/rest/index.ts";
import { downloadRoutes } from "../../../src/twins/github/transport/downloads.ts";
import { smartHttpRoutes } from "../../../src/twins/github/transport/smart-http.ts";
import { provenOperations, runConformance } from "../../support/conformance.ts";
import { itNeeding, python } from "../../support/programs.ts";
import { schemaProblems } from "./schemas.ts";

itNeeding("git", "tar", python)(
  "Octokit, git and PyGithub prove every operation, with replies that GitHub's description accepts",
  async () => {
    const runs = await Promise.allSettled([
      runConformance(github, process.execPath, "github/rest/index.mjs"),
      runConformance(github, process.execPath, "github/git.mjs"),
      runConformance(github, python, "github/pygithub.py"),
    ]);
    expect.soft(runs.flatMap((run) => run.reason?.message ?? []).join("\n")).toBe("");
    const calls = runs.flatMap((run) => run.value ?? []);

    // One reply is spoiled, to show that the check can fail.
    const good = calls.find(({ operation, ok }) => ok && operation === "issues/get");
    const spoiled = { ...good, response: { ...good.response, number: "1" } };
    const { problems, checked } = schemaProblems([...calls, spoiled]);
    expect.soft(problems).toEqual(["issues/get: data/number must be integer"]);
    expect.soft(checked).toBeGreaterThan(150);

    // GraphQL's operations have checks of their own.
    const routed = [...restRoutes, ...smartHttpRoutes, ...downloadRoutes].flatMap((route) => route.operation ?? []);
    const { proven } = await provenOperations(github, calls);
    expect(routed.filter((operation) => !proven.includes(operation))).toEqual([]);
    expect(proven.length).toBeGreaterThanOrEqual(200);
  },
  180_000,
);
