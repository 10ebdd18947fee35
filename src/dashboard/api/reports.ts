import { Hono } from "hono";
import { NotStoredError, type Report, type RunStore, type StoredReport } from "../../evidence/run-store.ts";
import { guaranteeSentences, verdictMeaning } from "../../gate/reports/wording.ts";
import type { GateResult } from "../../gate/result.ts";
import { listingOf, reply, textParameter } from "./exchange.ts";

/** A stale report says that it is running, and has not been saved for longer than its command would leave it. */
export type Progress = Report["status"] | "stale";

export interface ReportRow<Summary> extends Pick<StoredReport, "id" | "kind" | "started_at" | "saved_at"> {
  status: Progress;
  summary: Summary;
}

export interface ReportView<Body, Summary = unknown> extends ReportRow<Summary> {
  body: Body;
}

export interface GateView extends GateResult {
  meaning: string[];
}

/** A gate is saved each second. The others are saved when a run ends. */
const SILENCE_MS = { gate: 20_000, other: 600_000 };
const MOST_RUNS_DRAWN = 200;

function withProgress<Stored extends Omit<StoredReport, "body">>(
  report: Stored,
): Omit<Stored, "status"> & { status: Progress } {
  const isSilent = Date.now() - Date.parse(report.saved_at) > SILENCE_MS[report.kind === "gate" ? "gate" : "other"];
  return { ...report, status: report.status === "running" && isSilent ? "stale" : report.status };
}

export function gateOf({ body }: Report): GateResult {
  return body as unknown as GateResult;
}

function gateView(report: Report): GateView {
  const gate = gateOf(report);
  return {
    ...gate,
    scenarios: gate.scenarios.map((scenario) => ({ ...scenario, runs: scenario.runs.slice(0, MOST_RUNS_DRAWN) })),
    meaning: [verdictMeaning(gate), ...guaranteeSentences(gate)],
  };
}

export function reportRoutes(store: RunStore): Hono {
  return new Hono()
    .get("/", (c) => {
      const listing = listingOf(c, (page) => store.listReports({ ...page, kind: textParameter(c, "kind") }));
      return reply(c, { ...listing, items: listing.items.map(withProgress) });
    })
    .get("/:id", (c) => {
      const report = store.getReport(c.req.param("id"));
      const kind = textParameter(c, "kind") ?? report.kind;
      if (kind !== report.kind) throw new NotStoredError(`That is a ${report.kind} report.`, `Look for a ${kind} one.`);
      return reply(c, { ...withProgress(report), body: report.kind === "gate" ? gateView(report) : report.body });
    });
}
