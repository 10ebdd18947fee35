export type { ReportInput } from "./claims.ts";
export { type ReportOptions, reportCheckpoint } from "./report.ts";
export { type Restored, restore } from "./saves/restore.ts";
export { listSaves, type Saved, saveWork } from "./saves/saves.ts";
export type { Save } from "./saves/vault.ts";
export type { StatusResult, Validation } from "./status/judge.ts";
export { type ValidateOptions, type ValidationReport, validate } from "./status/validate.ts";
export { listSessions, type SessionQuery } from "./store.ts";
export { type SuperviseOptions, type SupervisionResult, supervise } from "./supervise.ts";
export type {
  AlertEntry,
  CheckpointEntry,
  CheckpointReply,
  SaveEntry,
  Session as SupervisionSession,
  TimelineEntry,
} from "./timeline.ts";
