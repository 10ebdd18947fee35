import { type ReactNode, useContext, useState } from "react";
import type { Cell, ReviewView, Variable } from "../../src/dashboard/api/reviews.ts";
import type { Decision } from "../../src/review/index.ts";
import { AboutContext, type ApiError, request, useApi } from "../api.ts";
import { Dialog, Facts, inOrder, Loaded, Notices, Page, Part, Table } from "../parts/frame.tsx";
import { Badge, Time } from "../parts/marks.tsx";

function Value({ cell }: { cell: Cell | null }): ReactNode {
  return cell && <span className={cell.is_string ? "verbatim" : "verbatim mono"}>{cell.text}</span>;
}

function VariableRow(variable: Variable): ReactNode {
  return (
    <div>
      <dt className="mono">{variable.name}</dt>
      <dd>
        {"value" in variable ? (
          <Value cell={variable.value} />
        ) : (
          <Table heads={variable.columns}>
            {inOrder(variable.rows, (row) => (
              <tr>
                {inOrder(row, (cell) => (
                  <td>
                    <Value cell={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </Table>
        )}
      </dd>
    </div>
  );
}

function Decide({ review, decided }: { review: ReviewView; decided(): void }): ReactNode {
  const { id, digest, prompt, problems } = review;
  const [note, setNote] = useState("");
  const [verdict, setVerdict] = useState<Decision["verdict"]>();
  const [error, setError] = useState<ApiError>();
  const verb = verdict === "approved" ? "Approve" : "Reject";
  function send(): void {
    setVerdict(undefined);
    request(`/reviews/${encodeURIComponent(id)}/decision`, { verdict, digest, note: note || undefined }).then(
      decided,
      setError,
    );
  }
  if (useContext(AboutContext).read_only) {
    return (
      <Notices tone="warn" of={[`This dashboard is read-only. Decide with \`checkpoint review approve ${id}\`.`]} />
    );
  }
  return (
    <>
      <Notices tone="bad" of={[error?.message]} />
      <div className="card padded decide">
        <textarea
          aria-label="Note"
          placeholder="A note to sign with it (optional)"
          rows={1}
          onChange={({ target }) => setNote(target.value)}
        />
        <button type="button" className="button" onClick={() => setVerdict("rejected")}>
          Reject…
        </button>
        <button
          type="button"
          className="button primary"
          disabled={problems.length > 0}
          onClick={() => setVerdict("approved")}
        >
          Approve…
        </button>
      </div>
      {verdict && (
        <Dialog title={`${verb} this review?`} close={() => setVerdict(undefined)}>
          <p className="title">{prompt}</p>
          <p className="muted">
            The decision is final. It is signed with the key of whoever started this dashboard, and bound to the values
            and the source on this page.
          </p>
          <small className="mono verbatim">digest {digest}</small>
          <button type="button" className="button primary" onClick={send}>
            {verb} and sign
          </button>
        </Dialog>
      )}
    </>
  );
}

function Decided({ decision, status, id }: ReviewView): ReactNode {
  if (decision === undefined) return null;
  const { verdict, decided_at, signature, note } = decision;
  return (
    <div className="card padded">
      <Facts
        of={[<Badge key="verdict" of={verdict} />, <Time key="time" at={decided_at} />, `key ${signature.public_key}`]}
      />
      {note && <p className="verbatim">{note}</p>}
      {status === "approved" && (
        <p>
          The next stage has not run yet. Start it with <code>checkpoint flow resume {id}</code>
        </p>
      )}
    </div>
  );
}

function Review({ review, reload }: { review: ReviewView; reload(): void }): ReactNode {
  const { id, prompt, status, file, line, created_at, context, results, source, reach } = review;
  const folders = Object.entries(reach).flatMap(([access, all]) =>
    all.map((one) => `May ${access} ${one ? `in ${one}` : "anywhere"}`),
  );
  const facts = [`${file}:${line}`, `review ${id}`, <Time key="time" at={created_at} />];
  return (
    <Page title={prompt} mark={<Badge of={status} />} under={["Reviews", "/reviews"]} facts={facts}>
      <Notices tone="bad" of={[...review.problems, review.detail]} />
      <Part title="Values" aside="The next stage runs on exactly these">
        <dl className="card variables">
          {context.length === 0 && <p className="nothing">The flow has no variables yet.</p>}
          {inOrder(context, VariableRow)}
        </dl>
      </Part>
      <Part title="The flow" aside="It stopped at the marked line">
        <div className="card">
          <table className="lines source">
            <tbody>
              {inOrder(source.trimEnd().split("\n"), (text, at) => (
                <tr className={at + 1 === line ? "current" : undefined}>
                  <td>{at + 1}</td>
                  <td>{text}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <div className="so-far">
            {inOrder([...results.map((result) => `Line ${result.line}: ${result.text}`), ...folders], (text) => (
              <div>{text}</div>
            ))}
          </div>
        </div>
      </Part>
      <Part title="Decision">
        {status === "pending" ? <Decide review={review} decided={reload} /> : <Decided {...review} />}
      </Part>
    </Page>
  );
}

/** It is never refreshed unasked: the digest that is sent must be of what the reviewer read. */
export function ReviewPage({ id }: { id: string }): ReactNode {
  const loading = useApi<ReviewView>(`/reviews/${id}`);
  return <Loaded from={loading}>{(review) => <Review review={review} reload={loading.reload} />}</Loaded>;
}
