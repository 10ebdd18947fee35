import type { ReactNode } from "react";
import type { Listing } from "../../src/dashboard/api/exchange.ts";
import type { ReportRow } from "../../src/dashboard/api/reports.ts";
import { type Loading, regularly, useApi } from "../api.ts";
import { useAddress, withQuery } from "../router.tsx";
import { Notices } from "./frame.tsx";
import { dateText } from "./marks.tsx";

export function useReports<Summary>(kind: string, limit?: number): Loading<Listing<ReportRow<Summary>>> {
  const before = useAddress().searchParams.get("before");
  return useApi(withQuery("/reports", { kind, limit, before }), regularly);
}

export function Unfinished({ report: { status, saved_at, kind } }: { report: ReportRow<unknown> }): ReactNode {
  const resume = kind === "gate" ? " `checkpoint gate --resume` continues it." : "";
  const stale = `Nothing has been heard from it since ${dateText(saved_at)}, so it was probably killed.${resume}`;
  const interrupted = "It was interrupted, and these results are only a part.";
  return <Notices tone="warn" of={[status === "stale" && stale, status === "interrupted" && interrupted]} />;
}
