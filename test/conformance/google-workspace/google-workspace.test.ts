import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Call } from "../../../src/record/trace.ts";
import { REPLIES } from "../../../src/twins/google-workspace/catalog.generated.ts";
import google from "../../../src/twins/google-workspace/index.ts";
import { provenOperations, runConformance } from "../../support/conformance.ts";
import { tempFolder } from "../../support/folders.ts";
import { python, testRoot } from "../../support/programs.ts";

const VERSIONS = { gmail: "v1", calendar: "v3", drive: "v3", sheets: "v4" };

/** Has tsc check each reply that the twin sent against the client's own type for it. */
function checkReplyTypes(calls: Call[]) {
  const imports = Object.entries(VERSIONS).map(([api, version]) => {
    const path = join(testRoot, "node_modules/@googleapis", api, "build/index.js");
    return `import type { ${api}_${version} as ${api} } from ${JSON.stringify(path)};`;
  });
  const checks = calls.flatMap(({ operation, ok, response }) => {
    const [api = "", type] = REPLIES[operation]?.split(".") ?? [];
    const isTyped = ok && api in VERSIONS && typeof response === "object" && response !== null;
    return isTyped ? [`(${JSON.stringify(response)}) satisfies ${api}.Schema$${type};`] : [];
  });
  expect(checks.length).toBeGreaterThan(100);
  const cwd = tempFolder();
  writeFileSync(join(cwd, "replies.ts"), [...imports, ...new Set(checks)].join("\n"));
  const tsc = join(testRoot, "../node_modules/typescript/bin/tsc");
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags, "replies.ts"], { cwd, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
}

it("proves every built operation through the @googleapis clients", async () => {
  const calls = await runConformance(google, process.execPath, "google-workspace/node.mjs");
  const { proven, unproven } = await provenOperations(google, calls);
  expect(unproven).toEqual([]);
  expect(proven.length).toBeGreaterThanOrEqual(70);
  checkReplyTypes(calls);
}, 180_000);

it("serves google-api-python-client", async () => {
  await runConformance(google, python, "google-workspace/python_client.py");
}, 180_000);
