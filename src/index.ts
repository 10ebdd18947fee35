export { CheckpointError, InputError, type Problem, SetupError, UsageError } from "./errors.ts";
export { VERSION } from "./files/package.ts";
export type { CriterionResult, RunRecord } from "./record/run-record.ts";
