import { spawn } from "node:child_process";
import { once } from "node:events";
import { checkpoint, finished, freePort, inTurns, milliseconds, printed, type Row } from "./measure.ts";
import { idleProject } from "./projects.ts";

const RUNS = 40;

export async function workers(): Promise<Row[]> {
  const project = idleProject();
  const port = await freePort();
  const redis = spawn("redis-server", ["--port", String(port), "--bind", "127.0.0.1", "--save", ""], { cwd: project });
  const flags = ["--queue", `redis://127.0.0.1:${port}`, "-c", "sleep 1"];

  async function runsPerMinute(count: number): Promise<number> {
    const fleet = Array.from({ length: count }, () => checkpoint(project, "worker", "-j", "1", ...flags));
    try {
      await Promise.all(fleet.map((worker) => printed(worker, /Waiting for gates/)));
      return (
        (60_000 * RUNS) /
        (await milliseconds(() => finished(checkpoint(project, "gate", "-n", String(RUNS), ...flags))))
      );
    } finally {
      await Promise.all(fleet.map((worker) => worker.kill() && once(worker, "close")));
    }
  }
  try {
    await printed(redis, /Ready to accept/);
    const rates = await inTurns(3, { ours: () => runsPerMinute(4), baseline: () => runsPerMinute(1) });
    return [
      {
        measure: "Four workers on an agent that waits a second, against one",
        ...rates,
        unit: "runs/min",
        atLeast: 3.5,
      },
    ];
  } finally {
    redis.kill();
  }
}
