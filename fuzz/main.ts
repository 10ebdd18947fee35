import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Worker } from "node:worker_threads";
import { cpuSeconds } from "./clock.ts";
import { inputAt } from "./mutate.ts";
import { TARGETS, type Target } from "./target.ts";
import type { Finding, Job } from "./worker.ts";

const HUNG_SECONDS = 10;
const HEAP_MIB = 1024;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: "string", default: "600" },
    seed: { type: "string", default: "1" },
    out: { type: "string", default: "fuzz/findings" },
  },
});

/** Tries inputs in a thread of their own, until the time is up or one of them hangs or kills it. */
function runWorker(job: Job, found: (finding: Finding) => void): Promise<void> {
  const resourceLimits = { maxOldGenerationSizeMb: HEAP_MIB, stackSizeMb: 1 };
  const worker = new Worker(new URL("worker.js", import.meta.url), { workerData: job, resourceLimits });
  const current = (): number => Atomics.load(job.progress, 0);
  let last = { number: current(), at: cpuSeconds() };
  const watch = setInterval(() => {
    if (current() !== last.number) last = { number: current(), at: cpuSeconds() };
    if (cpuSeconds() - last.at < HUNG_SECONDS) return;
    clearInterval(watch);
    found({ number: last.number, what: `took over ${HUNG_SECONDS} s` });
    void worker.terminate();
  }, 500);
  worker.on("message", found);
  worker.on("error", (error) => found({ number: current(), what: `ended its thread: ${error.message}` }));
  return new Promise((resolve) => worker.on("exit", () => resolve(clearInterval(watch))));
}

async function fuzz(target: string, load: Target): Promise<number> {
  const parsers = await (await load()).parsers();
  const progress = new Int32Array(new SharedArrayBuffer(4));
  const before = cpuSeconds();
  const job = { target, seed: Number(values.seed), until: before + Number(values.seconds), progress };
  const known = new Set<string>();
  function found({ number, what }: Finding): void {
    const { parser, input } = inputAt(parsers, job.seed, number);
    const kind = what.startsWith("took") ? String(number) : what.replace(/".*"|'.*'/, "");
    if (known.size === known.add(kind).size) return;
    const file = join(values.out, `${target}-${job.seed}-${number}.json`);
    mkdirSync(values.out, { recursive: true });
    writeFileSync(file, JSON.stringify({ parser: parser.name, what, input }));
    console.log(`${file}: ${parser.name} ${what}`);
  }
  while (cpuSeconds() < job.until) await runWorker(job, found);
  console.log(`${target}: ${progress[0]} inputs, ${Math.round(cpuSeconds() - before)} CPU s, ${known.size} findings`);
  return known.size;
}

for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  const load = TARGETS[name];
  if (load === undefined) throw new Error(`There is no target "${name}". Use: ${Object.keys(TARGETS).join(", ")}.`);
  if ((await fuzz(name, load)) > 0) process.exitCode = 1;
}
