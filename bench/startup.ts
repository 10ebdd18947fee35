import { spawn } from "node:child_process";
import { checkpoint, finished, inTurns, milliseconds, type Row } from "./measure.ts";
import { filingProject } from "./projects.ts";

export async function startup(): Promise<Row[]> {
  const project = filingProject();
  const timeOf = (command: string) => (): Promise<number> => milliseconds(() => finished(checkpoint(project, command)));
  const { node, demo, version, check } = await inTurns(21, {
    node: () => milliseconds(() => finished(spawn(process.execPath, ["-e", "0"]))),
    demo: timeOf("demo"),
    version: timeOf("--version"),
    check: timeOf("check"),
  });
  const against = { baseline: node, unit: "ms" };
  return [
    { measure: "`demo`, against `node -e 0`", ours: demo, ...against, atMost: 15 },
    { measure: "`--version`, against `node -e 0`", ours: version, ...against, atMost: 2.5 },
    { measure: "`check` on one scenario, against `node -e 0`", ours: check, ...against, atMost: 6 },
  ];
}
