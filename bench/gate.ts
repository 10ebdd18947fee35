import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { CLI, checkpoint, finished, inTurns, median, milliseconds, type Row } from "./measure.ts";
import { filingProject, idleProject, projectWithPackages } from "./projects.ts";

const WARM_UP = 10;
const COUNTED = 40;

/** The time from one run's progress line to the next, once a gate is under way. */
async function eachAddedRun(project: string, ...flags: string[]): Promise<number> {
  const gate = checkpoint(project, "gate", "--no-baseline", "-j", "1", "-n", String(WARM_UP + COUNTED), ...flags);
  const times: number[] = [];
  createInterface({ input: gate.stderr }).on("line", (line) => line.startsWith("[") && times.push(performance.now()));
  await finished(gate);
  return ((times.at(-1) ?? Number.NaN) - (times[WARM_UP - 1] ?? Number.NaN)) / COUNTED;
}

async function eachBareSpawn(program: string, ...args: string[]): Promise<number> {
  const loop = async (): Promise<void> => {
    for (let run = 0; run < COUNTED; run++)
      await once(
        spawn(program, args).on("error", () => undefined),
        "close",
      );
  };
  return (await milliseconds(loop)) / COUNTED;
}

export async function overhead(): Promise<Row[]> {
  const project = idleProject();
  const rows: Row[] = [];
  for (const agent of ["node -e 0", "true"]) {
    const [program = "", ...args] = agent.split(" ");
    const { bare, proxy, kernel, landlock } = await inTurns(5, {
      bare: () => eachBareSpawn(program, ...args),
      proxy: () => eachAddedRun(project, "-c", agent, "--isolation", "proxy"),
      kernel: () => eachAddedRun(project, "-c", agent, "--isolation", "kernel"),
      landlock: () => eachAddedRun(project, "-c", agent, "--isolation", "landlock"),
    });
    const row = (mode: string, ours: number, atMost: number): Row => {
      return {
        measure: `Each added run of \`${agent}\` under \`${mode}\`, against a spawn loop`,
        ours,
        baseline: bare,
        unit: "ms",
        atMost,
      };
    };
    rows.push(row("proxy", proxy, 4), row("kernel", kernel, 10), row("landlock", landlock, 10));
  }
  return rows;
}

export async function view(): Promise<Row[]> {
  const [viewed, real] = [projectWithPackages(false), projectWithPackages(true)];
  const { overlay, kernel, copy, proxy } = await inTurns(5, {
    overlay: () => eachAddedRun(viewed, "--isolation", "kernel"),
    kernel: () => eachAddedRun(real, "--isolation", "kernel"),
    copy: () => eachAddedRun(viewed, "--isolation", "proxy"),
    proxy: () => eachAddedRun(real, "--isolation", "proxy"),
  });
  const row = (kind: string, ours: number, baseline: number): Row => {
    return { measure: `What ${kind} adds to a run, against the limit`, ours, baseline, unit: "ms", atMost: 1 };
  };
  return [row("an overlay of the project", overlay - kernel, 50), row("a copy of the project", copy - proxy, 250)];
}

export async function seeds(): Promise<Row[]> {
  const [few, many] = [filingProject(100), filingProject(100_000)];
  const { small, large } = await inTurns(3, { small: () => eachAddedRun(few), large: () => eachAddedRun(many) });
  return [
    {
      measure: "Each added run on 100,000 seeded issues, against 100",
      ours: large,
      baseline: small,
      unit: "ms",
      atMost: 2,
    },
  ];
}

const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log("peak",process.resourceUsage().maxRSS))';

interface Cost {
  seconds: number;
  megabytes: number;
}

async function wholeGate(runs: number): Promise<Cost> {
  const args = ["--import", REPORT_MEMORY, CLI, "gate", "-j", "2", "-n", String(runs)];
  const gate = spawn(process.execPath, args, { cwd: filingProject() });
  const startedAt = performance.now();
  const kilobytes = Number(/peak (\d+)/.exec(await finished(gate))?.[1]);
  return { seconds: (performance.now() - startedAt) / 1000, megabytes: (kilobytes * 1024) / 1e6 };
}

function medianCost(costs: readonly Cost[]): Cost {
  return {
    seconds: median(costs.map(({ seconds }) => seconds)),
    megabytes: median(costs.map(({ megabytes }) => megabytes)),
  };
}

export async function longGate(): Promise<Row[]> {
  const costs: { short: Cost; long: Cost }[] = [];
  for (let round = 0; round < 3; round++) costs.push({ short: await wholeGate(1000), long: await wholeGate(10_000) });
  const short = medianCost(costs.map((cost) => cost.short));
  const long = medianCost(costs.map((cost) => cost.long));
  return [
    {
      measure: "A gate of 10,000 runs, against 1,000",
      ours: long.seconds,
      baseline: short.seconds,
      unit: "s",
      atMost: 11,
    },
    {
      measure: "Its peak memory, against 1,000",
      ours: long.megabytes,
      baseline: short.megabytes,
      unit: "MB",
      atMost: 1.3,
    },
    { measure: "Its peak memory, against the limit", ours: long.megabytes, baseline: 250, unit: "MB", atMost: 1 },
  ];
}
