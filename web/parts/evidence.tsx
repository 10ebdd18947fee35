import type { ReactNode } from "react";
import type { CallRow } from "../../src/dashboard/api/call-view.ts";
import type { ChangeName } from "../../src/dashboard/api/change-view.ts";
import type { CriterionResult } from "../../src/record/run-record.ts";
import { Badge } from "./marks.tsx";

export function CallLine({ call }: { call: CallRow }): ReactNode {
  const { seq, twin, method, path, operation, via, status, ok, op, fault, gap } = call;
  const isNamed = via === "mcp" || path.endsWith("/graphql");
  return (
    <span className={`call-line ${op}`} title={`${twin}: ${operation}`}>
      <span className="seq">{seq}</span>
      <span className="method">{via === "mcp" ? "MCP" : method}</span>
      <span className="path">{isNamed && operation ? operation : path}</span>
      {fault && <Badge of="injected fault" tone="warn" />}
      {gap && <Badge of="not built" tone="warn" />}
      <span className="twin">{twin}</span>
      <span className={ok ? "status" : "status bad"}>
        {status || "no reply"}
        {!ok && status > 0 && status < 400 && " refused"}
      </span>
    </span>
  );
}

export function ChangeLine({ change }: { change: ChangeName }): ReactNode {
  const { kind, twin, collection, key, label } = change;
  return (
    <span className="change-line">
      <Badge of={kind === "transient" ? "created, then deleted" : kind} />
      <span className="record">
        {twin !== "workspace" && <span className="muted">{`${twin}.${collection} `}</span>}
        {key}
      </span>
      {label && <span className="label">{label}</span>}
    </span>
  );
}

export function CriterionTags(criterion: Pick<CriterionResult, "must_pass" | "role" | "source">): ReactNode {
  const { must_pass, role, source } = criterion;
  return (
    <span className="tags">
      {source === "judged" && <span title="A model decides it">judged</span>}
      {must_pass && <span title="The run fails if this does, whatever its score">must pass</span>}
      <span title={`An agent that does nothing ${role === "goal" ? "fails" : "passes"} it`}>{role}</span>
    </span>
  );
}
