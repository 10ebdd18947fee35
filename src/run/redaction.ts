import { headerSecrets } from "../agent/headers.ts";
import { createRedactor, type Redactor } from "../agent/redact.ts";
import type { Environment } from "../process/find-program.ts";
import type { Observation, RunRecord } from "../record/run-record.ts";
import { settingsInIgnoredFiles, withoutIgnoredText } from "./ignored-files.ts";
import type { Setup } from "./setup.ts";

const redactors = new WeakMap<Setup, Redactor>();

/** For work that needs no agent. `redactorOf` keeps one for a whole setup. */
export function redactorFor(
  { project, agent }: Pick<Setup, "project"> & Partial<Setup>,
  more: readonly Environment[] = [],
): Redactor {
  const file = project.config.agent;
  const headers = [file.headers, agent?.headers].flatMap((written) => headerSecrets(written, project.env));
  return createRedactor([project.env, agent?.env ?? file.env ?? {}, ...headers, ...more], []);
}

export function redactorOf(setup: Setup): Redactor {
  const redactor = redactors.get(setup) ?? redactorFor(setup);
  redactors.set(setup, redactor);
  return redactor;
}

/** It also knows the secrets in the ignored files of the run's workspace. */
export function redactorOfRun({ state }: Pick<Observation, "state">, setup: Setup): Redactor {
  const settings = settingsInIgnoredFiles(state);
  return settings.length === 0 ? redactorOf(setup) : redactorFor(setup, settings);
}

/** Seeds are left alone, but for ignored files: they are ours or the user's own files, and runs share them. */
export function redactRecord({ state, ...rest }: RunRecord, setup: Setup): RunRecord {
  const redactor = redactorOfRun({ state }, setup);
  const states = Object.entries(withoutIgnoredText(state)).map(([twin, { seed, ...written }]) => [
    twin,
    { seed, ...redactor.value(written) },
  ]);
  return { ...redactor.value(rest), state: Object.fromEntries(states) };
}
