import type { ReactNode } from "react";
import type { Inbox } from "../../src/dashboard/api/reviews.ts";
import type { ReviewSummary } from "../../src/review/index.ts";
import { useApi } from "../api.ts";
import { Empty, Loaded, Page, Part, Table } from "../parts/frame.tsx";
import { Badge, Time } from "../parts/marks.tsx";
import { Link } from "../router.tsx";

function ReviewTable({ reviews }: { reviews: readonly ReviewSummary[] }): ReactNode {
  return (
    <Table heads={["Status", "Question", "Flow", "Asked"]}>
      {reviews.map(({ id, status, prompt, file, line, created_at, decision }) => (
        <tr key={id}>
          <td>
            <Badge of={status} />
          </td>
          <td className="wide">
            <Link data-row className="title covers" to={`/reviews/${encodeURIComponent(id)}`}>
              {prompt}
            </Link>
            {decision?.note && <small>{decision.note}</small>}
          </td>
          <td className="mono">{`${file}:${line}`}</td>
          <td className="muted">
            <Time at={created_at} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

export function Reviews(): ReactNode {
  const inbox = useApi<Inbox>("/reviews", () => 5000);
  return (
    <Page title="Reviews">
      <Loaded from={inbox}>
        {({ pending, settled }) => (
          <>
            <Part title="Waiting for you">
              {pending.length > 0 ? (
                <ReviewTable reviews={pending} />
              ) : (
                <Empty title="Nothing is waiting" command="checkpoint flow run FILE.dvl">
                  A workflow that reaches a Checkpoint line stops, and waits here for a decision.
                </Empty>
              )}
            </Part>
            {settled.length > 0 && (
              <Part title="Earlier">
                <ReviewTable reviews={settled} />
              </Part>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
