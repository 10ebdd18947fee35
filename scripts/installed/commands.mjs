// Tries the Checkpoint that check-install.mjs installed, on this Node.js and on 24. It names vendors' hosts, so it is run sealed.
import { equal, match, ok } from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { root } from "../shell.mjs";

const [scratch = ""] = process.argv.slice(2);

/** @typedef {{ cwd: string, env: Record<string, string>, timeout: number }} Place */

/**
 * @param {string} folder
 * @param {string} node
 * @returns {Place}
 */
function placeFor(folder, node) {
  const cwd = join(scratch, folder);
  mkdirSync(cwd, { recursive: true });
  // A Node's own folder may be /usr/bin, with its compilers, so only that of the other version is added.
  const bins = [
    ...(node === process.execPath ? [] : [dirname(node)]),
    join(scratch, "prefix/bin"),
    join(scratch, "tools"),
  ];
  return { cwd, env: { PATH: bins.join(delimiter), HOME: join(scratch, "home") }, timeout: 600_000 };
}

/**
 * @param {Place} place
 * @param {string[]} command
 * @param {number} exitCode
 * @param {RegExp} output
 * @returns {Promise<void>}
 */
async function expectOf(place, [program = "", ...args], exitCode, output) {
  const child = spawn(program, args, place);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  equal(code, exitCode, `${program} ${args.join(" ")} exited with ${code} in ${place.cwd}:\n${stdout}${stderr}`);
  match(stdout + stderr, output);
}

/**
 * @param {Place} place
 * @returns {Promise<void>}
 */
async function tryDashboard(place) {
  const child = spawn("checkpoint", ["view", "--port", "0", "--no-open"], place);
  const closed = once(child, "close");
  try {
    const [said] = await Promise.race([once(child.stdout, "data"), closed]);
    const [, origin, token] = /(http:\/\/[\d.:]+)\S*#(?:token=)?(\S+)/.exec(String(said)) ?? [];
    ok(token, `The dashboard printed no address: ${said}`);
    match(await (await fetch(`${origin}/`)).text(), /app\.js/);
    match((await fetch(`${origin}/app.js`)).headers.get("content-type") ?? "", /javascript/);
    const runs = await fetch(`${origin}/api/runs`, { headers: { authorization: `Bearer ${token}` } });
    match(await runs.text(), /File a bug/);
  } finally {
    child.kill();
    await closed;
  }
}

/**
 * @param {string} name
 * @param {string} node
 * @param {string} version
 * @returns {Promise<void>}
 */
async function tryOn(name, node, version) {
  const place = placeFor(name, node);
  /** @type {(line: string, exitCode: number, output: RegExp) => Promise<void>} */
  const checkpoint = async (line, exitCode, output) => {
    await expectOf(place, ["checkpoint", ...line.split(", ")], exitCode, output);
    console.log(`ok  Node.js ${version}  ${line.replaceAll(", ", " ")}`);
  };

  await checkpoint("demo", 0, /PASSED 100\/100/);
  await checkpoint("init, --command, node agent.mjs, --ci, --skill", 0, /quickstart\.md[\s\S]*SKILL\.md/);
  cpSync(join(root, "test/fixtures/installed"), place.cwd, { recursive: true });
  await checkpoint("doctor", 0, new RegExp(`runs on Node\\.js ${version}\\.[\\s\\S]*node reaches a twin`));
  await checkpoint("gate", 0, /16\/16[\s\S]*^SHIP/m);
  await checkpoint("gate, --command, node --version, --no-baseline", 1, /^BLOCK/m);
  await checkpoint("gate, --queue, redis://127.0.0.1:1", 4, /needs the packages bullmq and ioredis/);
  await checkpoint("redteam, --twins, github, -n, 1, --command, node --version", 2, /ASI01.*not exposed/);
  await tryDashboard(place);
  console.log(`ok  Node.js ${version}  view`);

  place.cwd = join(place.cwd, "billing");
  cpSync(join(root, "examples/own-twins/billing.ts"), join(place.cwd, "billing.ts"));
  await checkpoint("run, supabase-and-module.md", 0, /PASSED 100\/100/);
}

await Promise.all([
  tryOn("this node", process.execPath, String(Number.parseInt(process.versions.node, 10))),
  tryOn("node 24", join(root, "test/node_modules/node24/bin/node"), "24"),
]);
await expectOf(placeFor("clone", process.execPath), ["npm", "run", "demo"], 0, /PASSED 100\/100/);
console.log("ok  npm run demo");
