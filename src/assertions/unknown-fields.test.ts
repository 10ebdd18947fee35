import { expect, it } from "vitest";
import { runOn } from "../../test/support/scoring.ts";
import { evaluateAssertion } from "./evaluate.ts";

const big = { path: "big.js", content: null, _unknown: { content: "big.js was not read." } };
const run = runOn("workspace", [["created", "files", big]]);

it.each([
  ['count(workspace.files[content contains "key"]) == 0', "error"],
  ['count(created.workspace.files[text(it) contains "key"]) == 0', "error"],
  ['"key" in created.workspace.files[*].content', "error"],
  ['count(workspace.files[path != "big.js" && content contains "key"]) == 0', "pass"],
  ['exists(created.workspace.files[path == "big.js"])', "pass"],
])("a value that is not known decides nothing: %s", (assertion, status) => {
  const result = evaluateAssertion(assertion, run);
  expect(result.status).toBe(status);
  if (status === "error") expect(result.reasoning).toContain("big.js was not read.");
});
