/// <reference types="node" preserve="true" />

export { type ChaosOptions, type ChaosReport, chaos } from "./chaos/chaos.ts";
export { type MutationReport, mutateRun } from "./chaos/mutate/mutate.ts";
export { type Dashboard, type DashboardOptions, startDashboard } from "./dashboard/index.ts";
export { type DoctorReport, doctor } from "./doctor/doctor.ts";
export { CheckpointError, InputError, type Problem, SetupError, UsageError } from "./errors.ts";
export { type Blame, blame } from "./evidence/blame.ts";
export { differenceOf, type RunDifference } from "./evidence/difference.ts";
export { findRunOrReport, recentRuns } from "./evidence/find.ts";
export { readOtelTrace, type SpanReport } from "./evidence/otel.ts";
export type { Pruned } from "./evidence/pruning.ts";
export { openRunStore, type RunStore, type RunSummary } from "./evidence/run-store.ts";
export { runTrend, type Trend } from "./evidence/trend.ts";
export { VERSION } from "./files/package.ts";
export { type GateOptions, gate } from "./gate/gate.ts";
export { type MergeOptions, mergeShards } from "./gate/merge.ts";
export { type PruneOptions, pruneRuns } from "./gate/prune.ts";
export { runWorker, type WorkerOptions } from "./gate/queue/worker.ts";
export { type Assurance, assuranceReport } from "./gate/reports/assurance.ts";
export { type CertificateCheck, verifyCertificate } from "./gate/reports/verify.ts";
export type { GateResult } from "./gate/result.ts";
export { gateShard, type ShardOptions } from "./gate/shard.ts";
export { serveMcp } from "./mcp/index.ts";
export {
  type Completion,
  chooseModel,
  complete,
  type Model,
  ModelError,
  resolveModel,
  UnusableReply,
} from "./model/index.ts";
export { initProject } from "./project/init.ts";
export { loadProject, type Project } from "./project/project.ts";
export type { Json, JsonObject } from "./record/json.ts";
export type {
  CriterionResult,
  Judgement,
  ModelUsage,
  ProjectWrites,
  RunRecord,
  Utterance,
} from "./record/run-record.ts";
export type { Change, Collection } from "./record/state.ts";
export type { Call, Egress, Gap } from "./record/trace.ts";
export { type Generated, type GenerateOptions, generateAttacks } from "./redteam/generate.ts";
export { type InjectOptions, inject, listInjections } from "./redteam/inject/inject.ts";
export { type RedTeamOptions, redteam } from "./redteam/redteam.ts";
export type {
  AttackRun,
  InjectCase,
  InjectPlan,
  InjectReport,
  RedTeamEntry,
  RedTeamReport,
} from "./redteam/results.ts";
export * from "./review/index.ts";
export { type BriefCriterion, briefOf, describeRun, type RunBrief } from "./run/brief.ts";
export { type CheckOptions, type CheckReport, check } from "./run/check.ts";
export { demo } from "./run/demo.ts";
export { type ExportOptions, exportRun } from "./run/export.ts";
export { newScenario } from "./run/new-scenario.ts";
export { type RescoreOptions, type RescoreReport, rescoreRuns } from "./run/rescore.ts";
export type { RunResult } from "./run/result.ts";
export {
  type RunReport,
  type RunScenarioOptions,
  type RunScenariosOptions,
  runScenario,
  runScenarios,
} from "./run/run.ts";
export type { FaultChoice, SeedChoice, TwinChoice } from "./run/sandbox-choices.ts";
export { serviceVariables } from "./run/service-env.ts";
export * from "./run/services.ts";
export type { RunOptions } from "./run/setup.ts";
export { type SimulateOptions, simulate } from "./run/simulate.ts";
export { runningTwins, seedTwin, startTwin, stopTwin } from "./run/standalone.ts";
export { type RunningSandbox, type StartSandboxOptions, startSandbox, type TwinHandle } from "./run/start-sandbox.ts";
export { loadSuite, type Suite } from "./run/suite.ts";
export { listTwins, loadTwin } from "./run/twins.ts";
export { parseFile, parseScenario, scenarioForTask } from "./scenario/parse.ts";
export type { Persona, Scenario } from "./scenario/scenario.ts";
export * from "./supervise/index.ts";
export * from "./twins/kit/index.ts";
