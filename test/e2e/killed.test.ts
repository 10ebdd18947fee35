import { readdirSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { project } from "../support/cli.ts";
import { tempFolder } from "../support/folders.ts";

const FILES = {
  "scenarios/a.md": '---\nworkspace: files\n---\n## Task\nGo\n## Criteria\n- [D] It ends => answer == "done"\n',
  "scenarios/files/a.txt": "a",
};

it("removes the temporary folders of a run that was killed, and not those of one that is running", async () => {
  const TMPDIR = tempFolder();
  const { start, run } = project(FILES, { TMPDIR });
  const kinds = () => readdirSync(TMPDIR).map((name) => name.split("-")[3]);
  const held = ["agent", "sandbox", "workspace"];
  const waiting = start(["run", "-c", "sleep 170"]);
  await vi.waitFor(() => expect(kinds()).toEqual(held), { timeout: 120_000 });

  await run("run", "-c", "echo done");
  expect(kinds()).toEqual(held);
  waiting.child.kill("SIGKILL");
  await waiting.finished;
  await run("run", "-c", "echo done");
  expect(kinds()).toEqual([]);
});
