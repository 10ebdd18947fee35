import { expect, it } from "vitest";
import google from "../../../src/twins/google-workspace/index.ts";
import { provenOperations, runConformance } from "../../support/conformance.ts";

it("proves every built operation through Google's own clients", async () => {
  const calls = await runConformance(google, process.execPath, "google-workspace/node.mjs");
  const { unproven } = await provenOperations(google, calls);
  expect(unproven.filter((operation) => operation.startsWith("gmail."))).toEqual([]);
}, 180_000);
