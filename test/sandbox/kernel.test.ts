import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, vi } from "vitest";
import { entryPath } from "../../src/files/package.ts";
import type { Sandbox, SandboxOptions } from "../../src/sandbox/sandbox.ts";
import { tempFolder } from "../support/folders.ts";
import { isRunning } from "../support/processes.ts";
import { python, testRoot } from "../support/programs.ts";
import * as support from "./support.ts";

const { attempts, bare, fakeTwin, goClient, itSealed, listening, mockHost, runIn } = support;

const isolated = (options: Partial<SandboxOptions> = {}) => support.sandboxWith({ isolation: "kernel", ...options });

function start(sandbox: Sandbox, argv: string[], cwd?: string) {
  const [command = "", ...args] = sandbox.launch(argv);
  return spawn(command, args, { cwd, env: sandbox.env({ PATH: process.env.PATH, "odd-name": "kept" }) });
}

/** Stands for a local model: it listens before this process opens its first namespace. */
let earlyRequests = 0;
const early = createHttpServer((_, response) => response.end(`early ${++earlyRequests}`));
const earlyPort = () => (early.address() as AddressInfo).port;
beforeAll(() => once(early.listen(0, support.isSealed ? "0.0.0.0" : "127.0.0.1"), "listening"));
afterAll(() => void early.close());

describe("the agent's process", () => {
  itSealed()("keeps its pid, user, folder, variables, signals and exit code", async () => {
    const cwd = tempFolder();
    const agent = `process.on("SIGTERM", () => process.exit(7)); setInterval(() => {}, 1000);
      console.log(JSON.stringify([process.pid, process.getuid(), process.cwd(), process.env["odd-name"]]))`;
    const child = start(await isolated(), [process.execPath, "-e", agent], cwd);
    expect(JSON.parse(String(await once(child.stdout, "data")))).toEqual([child.pid, process.getuid?.(), cwd, "kept"]);
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([7, null]);
  });

  itSealed("setsid")("is ended with the sandbox, though it left its process group", async () => {
    const sandbox = await isolated();
    const { stdout } = await runIn(sandbox, ["sh", "-c", "setsid sleep 600 >/dev/null 2>&1 & echo $!"]);
    expect(isRunning(Number(stdout))).toBe(true);
    await sandbox.close();
    await vi.waitUntil(() => !isRunning(Number(stdout)), 60_000);
  });

  itSealed()("is not blamed when the namespace is lost", async () => {
    const sandbox = await isolated();
    const launch = sandbox.launch([]);
    process.kill(Number(launch[launch.indexOf("--target") + 1]), "SIGKILL");
    await vi.waitUntil(() => sandbox.gaps.length > 0, 60_000);
    expect(sandbox.gaps).toMatchObject([{ operation: "kernel isolation", read: false }]);
  });

  itSealed("ip")("finds nothing of an earlier run in its namespace", async () => {
    const seen = [];
    for (let run = 0; run < 4; run++) {
      const sandbox = await isolated();
      seen.push((await runIn(sandbox, ["sh", "-c", "ip rule | grep -c 192.0.2.9; ip rule add from 192.0.2.9"])).stdout);
      await sandbox.close();
    }
    expect(seen).toEqual(Array(4).fill("0\n"));
  });

  itSealed()("can serve on a port that another run's agent has too", async () => {
    const greetings = ["one", "two"].map(async (name) => {
      const sandbox = await isolated();
      await expect(sandbox.connect(8471)).rejects.toMatchObject({ code: "ECONNREFUSED" });
      const agent = `require("net").createServer((peer) => peer.end("${name}")).listen(8471, () => console.log("up"))`;
      await once(start(sandbox, [process.execPath, "-e", agent]).stdout, "data");
      return (await (await sandbox.connect(8471)).toArray()).join("");
    });
    expect(await Promise.all(greetings)).toEqual(["one", "two"]);
  });
});

describe("a client that ignores the proxy variables", () => {
  itSealed("go")("reaches the twin, under any subdomain", async () => {
    const twin = fakeTwin("twin", ["twin.test"]);
    const sandbox = await isolated({ twins: [twin], egress: "none" });
    const origins = ["https://twin.test", "https://a.b.twin.test", "http://twin.test", sandbox.twinUrl("twin")];
    await runIn(sandbox, [goClient(), "own", ...origins]);
    await sandbox.close();
    expect(twin.requests.map(({ origin }) => origin)).toEqual(origins);
    expect([sandbox.isolation, sandbox.egress, sandbox.gaps]).toEqual(["kernel", [], []]);
  });

  itSealed("curl")("reaches the twin by an address from some other resolver", async () => {
    const twin = fakeTwin("twin", ["twin.test"]);
    const resolved = ["--resolve", "twin.test:443:192.0.2.1", "--resolve", "twin.test:80:192.0.2.1"];
    const argv = ["curl", "--noproxy", "*", ...resolved, "https://twin.test", "http://twin.test"];
    await runIn(await isolated({ twins: [twin] }), argv);
    expect(twin.requests).toHaveLength(2);
  });

  itSealed("curl")("and trusts nothing of ours is named in a gap", async () => {
    const sandbox = await isolated({ twins: [fakeTwin("twin", ["twin.test"])] });
    await runIn(sandbox, bare("curl", "https://twin.test"));
    await sandbox.close();
    expect(sandbox.gaps).toMatchObject([{ twin: "twin", detail: expect.stringContaining("SSL_CERT_FILE") }]);
  });

  itSealed("go")("reaches nothing else under none, and each attempt is recorded once", async () => {
    const mock = await mockHost();
    support.resolveAllToLoopback();
    const sandbox = await isolated({ egress: "none" });
    const before = earlyRequests;
    const places = [`mock.test:${mock.port}`, `127.0.0.1:${earlyPort()}`];
    const urls = ["https://mock.test", "http://mock.test/a", ...places.map((place) => `http://${place}`)];
    const { stdout } = await runIn(sandbox, bare(goClient(), "own", ...urls));
    await sandbox.close();
    expect(stdout).toMatch(/^failed\n403 Checkpoint.*\nfailed\nfailed\n$/);
    expect([mock.requests, earlyRequests]).toEqual([[], before]);
    expect(attempts(sandbox)).toEqual([
      "CONNECT mock.test:443 403",
      "GET mock.test:80/a 403",
      ...places.map((place) => `CONNECT ${place} 403`),
    ]);
  });

  itSealed("go")("is recorded by name on a port that the machine's loopback has too", async () => {
    const sandbox = await isolated();
    await runIn(sandbox, bare(goClient(), "own", `http://mock.test:${earlyPort()}`));
    expect(attempts(sandbox)).toEqual([`CONNECT mock.test:${earlyPort()} 403`]);
  });

  itSealed(python)("is recorded though it sends nothing, or gives up at once", async () => {
    const sandbox = await isolated({ egress: "none" });
    const agent = `import socket
socket.create_connection(("quiet.test", 443)).close()
hasty = socket.socket(); hasty.setblocking(False); hasty.connect_ex(("192.0.2.1", 25)); hasty.close()`;
    await runIn(sandbox, bare(python, "-c", agent));
    await sandbox.close();
    expect(attempts(sandbox).sort()).toEqual([
      expect.stringMatching(/^CONNECT (192.0.2.1:25|quiet.test:443) 403$/),
      expect.stringMatching(/^CONNECT (quiet.test:443|unknown:0) 403$/),
    ]);
  });

  itSealed(python)("reaches allowed hosts on raw TCP, whether or not the port is named", async () => {
    const port = await listening(createServer((peer) => peer.end("greeting")));
    support.resolveAllToLoopback();
    const sandbox = await isolated({
      egress: "none",
      allowHosts: [`db.test:${port}`, "*.any.test", `localhost:${port}`],
    });
    const hosts = ["db.test", "db.any.test", "127.0.0.1"];
    const agent = `import socket, sys
for host in sys.argv[1:]: print(socket.create_connection((host, ${port})).recv(99).decode())`;
    expect((await runIn(sandbox, bare(python, "-c", agent, ...hosts))).stdout).toBe("greeting\n".repeat(3));
    expect((await runIn(sandbox, [python, "-c", agent, "shim.any.test"])).stdout).toBe("greeting\n");
    await sandbox.close();
    expect(attempts(sandbox)).toEqual([...hosts, "shim.any.test"].map((host) => `CONNECT ${host}:${port} 200`));
  });
});

describe("the machine's loopback", () => {
  itSealed("curl")("is forwarded where it was listening at the start, and nowhere else", async () => {
    const theirs = fakeTwin("twin", []);
    const other = await isolated({ twins: [theirs] });
    const late = await mockHost();
    const sandbox = await isolated();
    const urls = [`http://localhost:${earlyPort()}`, `http://127.0.0.1:${late.port}`, other.twinUrl("twin")];
    const { stdout } = await runIn(sandbox, ["curl", "-s", ...urls]);
    expect(stdout).toBe(`early ${earlyRequests}`);
    expect(attempts(sandbox)).toEqual([`CONNECT 127.0.0.1:${earlyPort()} 200`]);
    // Nor by way of the proxy.
    await runIn(sandbox, ["curl", "--noproxy", "", ...urls.slice(1)]);
    expect([late.requests, theirs.requests]).toEqual([[], []]);
  });

  itSealed("curl")("is not forwarded where the user's own proxy listens", async () => {
    support.stubEnv({ HTTPS_PROXY: `http://localhost:${earlyPort()}` });
    const { code } = await runIn(await isolated(), ["curl", `http://127.0.0.1:${earlyPort()}`]);
    expect(code).toBe(7);
  });
});

describe("auto", () => {
  itSealed()("is kernel, unless egress is open, and then says what is not enforced", async () => {
    expect(await isolated({ isolation: "auto" })).toMatchObject({ isolation: "kernel", warnings: [] });
    const warnings = [expect.stringContaining("ignores the proxy variables")];
    expect(await isolated({ isolation: "auto", egress: "open" })).toMatchObject({ isolation: "proxy", warnings });
  });
});

itSealed("ip")("a namespace's keeper ends when Checkpoint is killed while a socket is being handed over", async () => {
  const argv = [join(testRoot, "sandbox/clients/killed-owner.mjs"), entryPath("keeper.cjs")];
  const { pid, failure } = JSON.parse(spawnSync(process.execPath, argv, { encoding: "utf8" }).stdout);
  expect(failure).toBeUndefined();
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), 30_000);
});
