import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { testRoot } from "../support/programs.ts";
import { publicSurface } from "./surface.ts";

const snapshot = join(testRoot, "released/surface.generated.json");

it("every released command, flag, export, tool, route, setting and field is still there", async () => {
  const released = JSON.parse(readFileSync(snapshot, "utf8"));
  const now = await publicSurface();
  const lost = Object.entries(released).flatMap(([group, names]) =>
    group in now ? names.filter((name) => !now[group].includes(name)).map((name) => `${group}: ${name}`) : [group],
  );
  expect(lost).toEqual([]);

  if (process.env.RECORD_RELEASE) {
    const lines = Object.entries(now).map(
      ([group, names]) => `${JSON.stringify(group)}: ${JSON.stringify([...new Set(names)].sort())}`,
    );
    writeFileSync(snapshot, `{\n${lines.join(",\n")}\n}\n`);
  } else {
    expect(Object.keys(released).length).toBeGreaterThan(100);
  }
});

it("a program written against the first release still compiles", () => {
  const tsc = join(testRoot, "../node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "-p", join(testRoot, "released")], { encoding: "utf8" });
  expect([status, stdout]).toEqual([0, ""]);
});
