import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import slack from "../../../src/twins/slack/index.ts";
import { provenOperations, runConformance } from "../../support/conformance.ts";
import { tempFolder } from "../../support/folders.ts";
import { python, testRoot } from "../../support/programs.ts";

/** A program that tsc accepts only if each reply fits the SDK's type for it. */
function typedReplies(calls) {
  const types = join(testRoot, "node_modules/@slack/web-api/dist/types/response/index.js");
  const checks = calls
    .filter(({ ok, path, operation }) => ok && path.startsWith("/api/") && operation !== "api.test")
    .map(({ operation, response }, at) => {
      const type = `${operation.replace(/(?:^|\.)(\w)/g, (_, letter) => letter.toUpperCase())}Response`;
      return `const r${at} = ${JSON.stringify(response)}; r${at} satisfies Plain<sdk.${type}>;`;
    });
  // The SDK has enums where JSON has text.
  const plain = "type Plain<T> = T extends string ? string : T extends object ? { [K in keyof T]: Plain<T[K]> } : T;";
  return [`import type * as sdk from ${JSON.stringify(types)};`, plain, ...checks].join("\n");
}

it("proves every operation with @slack/web-api, in replies of the SDK's types", async () => {
  const calls = await runConformance(slack, process.execPath, "slack/node.mjs");
  // Slack refuses a credential with status 200 too, and that proves no operation.
  const authed = calls.filter(({ response }) => !/^(not_authed|invalid_auth|missing_scope)$/.test(response?.error));
  const { proven, unproven } = await provenOperations(slack, authed);
  expect(unproven).toEqual([]);
  expect(proven.length).toBeGreaterThanOrEqual(60);

  const cwd = tempFolder({ "replies.mts": typedReplies(calls) });
  const tsc = [
    join(testRoot, "../node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "replies.mts",
  ];
  expect(spawnSync(process.execPath, tsc, { cwd, encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
}, 180_000);

it("serves slack_sdk, sync and async", () => runConformance(slack, python, "slack/python_sdk.py"), 180_000);
