import { spawnSync } from "node:child_process";
import { constants, inflateSync } from "node:zlib";
import { expect, it } from "vitest";
import { itNeeding, node24 } from "../../../../test/support/programs.ts";
import { encoderFor } from "./compression.ts";

const FRAMES = ['{"op":10}', JSON.stringify({ d: "é".repeat(100_000) }), '{"op":11}'];

it("writes frames that are one zlib stream, each ending in the mark that clients wait for", () => {
  const sent = FRAMES.map(encoderFor("zlib-stream")).map((frame) => Buffer.from(frame));
  for (const frame of sent) expect(frame.subarray(-4).toString("hex")).toBe("0000ffff");
  expect(inflateSync(Buffer.concat(sent), { finishFlush: constants.Z_SYNC_FLUSH }).toString()).toBe(FRAMES.join(""));
});

itNeeding(node24)("writes frames that are one Zstandard stream", () => {
  const input = Buffer.concat(FRAMES.map(encoderFor("zstd-stream")).map((frame) => Buffer.from(frame)));
  const decode =
    "process.stdin.pipe(zlib.createZstdDecompress({ finishFlush: zlib.constants.ZSTD_e_flush })).pipe(process.stdout)";
  expect(spawnSync(node24, ["-e", decode], { input, encoding: "utf8" }).stdout).toBe(FRAMES.join(""));
});
