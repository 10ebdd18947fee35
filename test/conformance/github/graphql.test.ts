import { expect, it } from "vitest";
import { graphqlRoute } from "../../../src/twins/github/graphql/endpoint.ts";
import github from "../../../src/twins/github/index.ts";
import { provenOperations, runConformance } from "../../support/conformance.ts";
import { itNeeding } from "../../support/programs.ts";

it("Octokit proves every query and mutation", async () => {
  const { proven } = await provenOperations(
    github,
    await runConformance(github, process.execPath, "github/graphql/octokit.mjs"),
  );
  const { built } = await graphqlRoute.operations();
  expect(built.filter((field) => !proven.includes(field))).toEqual([]);
  expect(built.length).toBeGreaterThanOrEqual(50);
}, 180_000);

itNeeding("gh", "git")(
  "gh runs its issue, pr, repo and label commands",
  async () => {
    // CHECKPOINT_TEST_GH names another build of gh to try.
    await runConformance(github, process.execPath, "github/graphql/gh.mjs", process.env.CHECKPOINT_TEST_GH ?? "gh");
  },
  180_000,
);

it("the MCP SDK's client runs every tool", async () => {
  await runConformance(github, process.execPath, "github/mcp.mjs");
}, 180_000);
