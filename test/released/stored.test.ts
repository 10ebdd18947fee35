import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { startCli } from "../support/cli.ts";
import { itNeeding, testRoot } from "../support/programs.ts";
import { type Reading, storeEverything } from "./record-stored.ts";

const archives = join(testRoot, "released/stored");

/** These depend on today's date, or are new with each merge. */
const VOLATILE = new Set(["valid", "expired", "problems", "gate_id"]);

/** A review is bound to its project's path, so every archive is made and opened at this one. */
const folder = "/tmp/checkpoint-released";

function emptyFolder() {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
}

function unpack(archive: string) {
  emptyFolder();
  execFileSync("tar", ["-xzf", archive, "-C", folder, "--no-same-owner"]);
}

const cli = ({ cwd, args }: Reading) =>
  startCli(args, { cwd: join(folder, cwd), env: { HOME: join(folder, "home") } }).finished;

async function read(reading: Reading) {
  const { stdout, code, output } = await cli(reading);
  expect(code, output).toBeLessThan(2);
  return JSON.parse(stdout, (key, value) => (VOLATILE.has(key) ? undefined : value));
}

/** `check` is read for the cached translations. How a pattern reads a sentence today was never stored. */
function whatWasStored({ args, result }) {
  if (args[0] !== "check") return result;
  return JSON.parse(JSON.stringify(result), (_, value) =>
    value?.source === "pattern" ? { ...value, assertion: expect.any(String) } : value,
  );
}

async function record(name: string) {
  const archive = join(archives, `${name}.tar.gz`);
  expect(existsSync(archive), "A released archive is never replaced. Give a new name.").toBe(false);
  const pack = () =>
    execFileSync("tar", ["-czf", archive, "--owner=0", "--group=0", "--numeric-owner", "-C", folder, "."]);
  emptyFolder();
  const readings = await storeEverything(folder);
  pack();
  const expected = [];
  for (const reading of readings) expected.push({ ...reading, result: await read(reading) });
  unpack(archive);
  writeFileSync(join(folder, "expected.json"), JSON.stringify(expected));
  pack();
}

itNeeding(
  "tar",
  "git",
  "curl",
)("what each release stored opens whole", async () => {
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  if (process.env.RECORD_RELEASE) await record(process.env.RECORD_RELEASE);
  const names = readdirSync(archives);
  expect(names).not.toEqual([]);
  for (const name of names) {
    unpack(join(archives, name));
    const expected = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
    for (const reading of expected)
      expect(await read(reading), `${name}: ${reading.args.join(" ")}`).toMatchObject(whatWasStored(reading));
    expect(expected.find(({ args }) => args.includes("audit")).result.verified).toBe(true);
    expect(expected.at(-1).result).toMatchObject({ verdict: "SHIP", scenarios: [{ baseline: 1 }] });

    for (const { cwd, result } of expected.filter(({ args }) => args.includes("saves"))) {
      rmSync(join(folder, cwd, "work.txt"));
      const restored = await cli({ cwd, args: ["supervise", "restore", result.saves[0].id] });
      expect(readFileSync(join(folder, cwd, "work.txt"), "utf8"), restored.output).toBe("half done\r\n");
    }
  }
});
