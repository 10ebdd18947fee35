import { availableParallelism, cpus, loadavg } from "node:os";
import { longGate, overhead, seeds, view } from "./gate.ts";
import type { Row } from "./measure.ts";
import { startup } from "./startup.ts";
import { watchSteal } from "./steal.ts";
import { largeStore } from "./store.ts";
import { github, supabaseReset } from "./twin.ts";
import { workers } from "./workers.ts";

const BENCHMARKS: Record<string, () => Promise<Row[]>> = {
  startup,
  overhead,
  view,
  github,
  supabase: supabaseReset,
  seeds,
  "long-gate": longGate,
  workers,
  store: largeStore,
};

/** A busy host delays each wake-up, so it bends the ratios as well as the times. */
const MOST_STEAL = 0.05;

function figure(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

function line({ measure, ours, baseline, unit, atMost, atLeast }: Row): string {
  const ratio = ours / baseline;
  const holds = ratio <= (atMost ?? ratio) && ratio >= (atLeast ?? ratio);
  const target = atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`;
  return `| ${[measure, `${figure(ours)} ${unit}`, `${figure(baseline)} ${unit}`, ratio.toFixed(2), target, holds ? "yes" : "**no**"].join(" | ")} |`;
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
console.log(
  `Node.js ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0]}\n`,
);
console.log("| Measure | Ours | Against | Ratio | Target | Holds |\n|---|---|---|---|---|---|");
for (const name of chosen) {
  const benchmark = BENCHMARKS[name];
  if (benchmark === undefined)
    throw new Error(`There is no benchmark "${name}". Choose from: ${Object.keys(BENCHMARKS).join(", ")}.`);
  const stolenShare = watchSteal();
  for (const row of await benchmark()) console.log(line(row));
  const stolen = stolenShare();
  if (stolen > MOST_STEAL)
    console.error(
      `The host took ${Math.round(stolen * 100)}% of the processor time during "${name}". Measure it again.`,
    );
}
