// The step of action.yml that runs the gate. Inputs come as JSON, so none of them passes through a shell.
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

const { CHECKPOINT_ACTION_INPUTS, GITHUB_OUTPUT, GITHUB_ENV: _env, GITHUB_PATH: _path, ...inherited } = process.env;

/** @type {Record<string, string | undefined>} */
const inputs = JSON.parse(CHECKPOINT_ACTION_INPUTS ?? "{}");

const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
if (inputs.version && inputs.version.replace(/^v/, "") !== version) {
  console.log(`::warning::This is Checkpoint ${version}. To run another version, change the ref in "uses".`);
}

const args = [
  ...["command", "runs", "pass-threshold", "certificate", "junit", "model", "name", "isolation"]
    .filter((name) => inputs[name])
    .map((name) => `--${name}=${inputs[name]}`),
  // Anything but true or false reaches the gate as it is, and is refused there.
  ...["allow-conditional", "strict"]
    .filter((name) => !/^(false)?$/i.test(inputs[name] ?? ""))
    .map((name) => (/^true$/i.test(inputs[name] ?? "") ? `--${name}` : `--${name}=${inputs[name]}`)),
  ...(inputs.target ? ["--", inputs.target] : []),
];

// The agent inherits this environment, and must not be handed the files that steer the rest of the job.
const { status, stdout } = spawnSync(process.execPath, [join(root, "dist/checkpoint.js"), "gate", "--json", ...args], {
  env: inherited,
  stdio: ["ignore", "pipe", "inherit"],
  encoding: "utf8",
  maxBuffer: 1024 ** 3,
});

/** @typedef {{ scenario: string, failed_criteria: { criterion: string, count: number }[] }} Scenario */
/** @type {{ verdict: string, errors: string[], isolation?: string | null, scenarios?: Scenario[] }} */
const {
  verdict,
  errors,
  isolation,
  scenarios = [],
} = status === null || !stdout ? { verdict: "ERROR", errors: ["The gate was killed."] } : JSON.parse(stdout);
/** @type {(level: string, text: string) => void} */
const annotate = (level, text) => console.log(`::${level}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`);
for (const error of errors) annotate("error", error);
for (const { scenario, failed_criteria } of scenarios) {
  for (const { criterion, count } of failed_criteria)
    annotate("warning", `${scenario}: ${criterion} (failed in ${count} ${count === 1 ? "run" : "runs"})`);
}
console.log(`Checkpoint: ${verdict}${isolation ? `, with isolation ${isolation}` : ""}`);
if (GITHUB_OUTPUT) appendFileSync(GITHUB_OUTPUT, `verdict=${verdict}\nisolation=${isolation ?? ""}\n`);
process.exit(verdict === "ERROR" ? 4 : status);
