import { headerSecrets } from "../agent/headers.ts";
import { createRedactor, type Redactor } from "../agent/redact.ts";
import type { RunRecord } from "../record/run-record.ts";
import type { Setup } from "./setup.ts";

const redactors = new WeakMap<Setup, Redactor>();

/** For work that needs no agent. `redactorOf` keeps one for a whole setup. */
export function redactorFor({ project, agent }: Pick<Setup, "project"> & Partial<Setup>): Redactor {
  const file = project.config.agent;
  const headers = [file.headers, agent?.headers].flatMap((written) => headerSecrets(written, project.env));
  return createRedactor([project.env, agent?.env ?? file.env ?? {}, ...headers], []);
}

export function redactorOf(setup: Setup): Redactor {
  const redactor = redactors.get(setup) ?? redactorFor(setup);
  redactors.set(setup, redactor);
  return redactor;
}

/** Seeds are left alone: they are ours or the user's own files, and runs share them. */
export function redactRecord({ state, ...rest }: RunRecord, setup: Setup): RunRecord {
  const redactor = redactorOf(setup);
  const states = Object.entries(state).map(([twin, { seed, ...written }]) => [
    twin,
    { seed, ...redactor.value(written) },
  ]);
  return { ...redactor.value(rest), state: Object.fromEntries(states) };
}
