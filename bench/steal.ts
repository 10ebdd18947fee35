import { readFileSync } from "node:fs";

/** Columns of the first line of /proc/stat, after its name. See proc(5). */
const COLUMN = { idle: 3, waiting: 4, stolen: 7 };

function ticks(): { wanted: number; stolen: number } {
  const columns = (readFileSync("/proc/stat", "utf8").match(/\d+/g) ?? []).slice(0, COLUMN.stolen + 1).map(Number);
  const working = columns.filter((_, at) => at !== COLUMN.idle && at !== COLUMN.waiting);
  return { wanted: working.reduce((sum, count) => sum + count, 0), stolen: columns[COLUMN.stolen] ?? 0 };
}

/** Gives a function that tells what share of the processor time wanted since now went to the host's other guests. */
export function watchSteal(): () => number {
  const before = ticks();
  return () => {
    const after = ticks();
    return (after.stolen - before.stolen) / Math.max(1, after.wanted - before.wanted);
  };
}
