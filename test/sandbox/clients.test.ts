import { describe, expect } from "vitest";
import { WebSocketServer } from "ws";
import { itNeeding, node24, python } from "../support/programs.ts";
import { client, fakeTwin, runIn, sandboxWith } from "./support.ts";

async function vendors() {
  const twin = fakeTwin("vendors", ["api.github.com", "slack.com", "api.stripe.com"]);
  const upgraded: string[] = [];
  const sockets = new WebSocketServer({ noServer: true });
  twin.upgrade = (request, socket, head) => {
    upgraded.push(request.url ?? "");
    sockets.handleUpgrade(request, socket, head, (peer) => peer.send("hello"));
  };
  const sandbox = await sandboxWith({ twins: [twin], egress: "none" });
  const reached = () => [...twin.requests.map(({ url }) => url), ...upgraded].map((url) => url.split("/").at(-1));
  return { twin, sandbox, reached };
}

describe("unmodified clients reach the twin", () => {
  for (const [name, program, script, count] of [
    ["Node", process.execPath, "node-clients.mjs", 15],
    ["Node 24", node24, "node-clients.mjs", 15],
    ["Python", python, "python_clients.py", 19],
  ] as const) {
    itNeeding(program)(name, async () => {
      const { sandbox, reached } = await vendors();
      // The user's own settings would each take some client past the sandbox.
      const parent = { https_proxy: "http://127.0.0.1:1", NO_PROXY: "*", npm_config_https_proxy: "http://127.0.0.1:1" };
      const { stdout, stderr } = await runIn(sandbox, [program, client(script)], parent);
      await sandbox.close();

      expect(stdout, stderr).not.toBe("");
      const results = Object.entries(JSON.parse(stdout));
      expect(results.filter(([, result]) => result !== "ok")).toEqual([]);
      expect(results).toHaveLength(count);
      expect(reached().sort()).toEqual(results.map(([each]) => each).sort());
      expect([sandbox.egress, sandbox.gaps, sandbox.warnings]).toEqual([[], [], []]);
    });
  }

  itNeeding("curl")("curl, over HTTP/1.1, HTTP/2, plain HTTP and the direct URL", async () => {
    const { twin, sandbox } = await vendors();
    const direct = sandbox.twinUrl("vendors");
    for (const [flag, origin, version] of [
      ["--http1.1", "https://api.github.com", "1.1"],
      ["--http2", "https://files.slack.com", "2"],
      ["--http1.1", "http://api.github.com", "1.1"],
      ["--http2", direct, "1.1"],
    ] as const) {
      const argv = ["curl", "-sS", flag, "-d", "a=1", "-H", "Authorization: as sent", "-w", " %{http_version}"];
      const { stdout, stderr } = await runIn(sandbox, [...argv, `${origin}/a%2Fb?c=d`]);
      expect(stdout + stderr).toBe(`{"ok":true} ${version}`);
      expect(twin.requests.at(-1)).toMatchObject({
        method: "POST",
        origin,
        url: "/a%2Fb?c=d",
        headers: { authorization: "as sent", host: new URL(origin).host },
        body: Buffer.from("a=1"),
      });
    }
  });

  itNeeding("git")("git", async () => {
    const commit = "a".repeat(40);
    const refs = { status: 200, headers: { "content-type": "text/plain" }, body: `${commit}\trefs/heads/main\n` };
    const sandbox = await sandboxWith({ twins: [fakeTwin("git", ["git.test"], async () => refs)] });
    const { stdout } = await runIn(sandbox, ["git", "ls-remote", "--heads", "https://git.test/acme/webapp"]);
    expect(stdout).toBe(refs.body);
  });
});
