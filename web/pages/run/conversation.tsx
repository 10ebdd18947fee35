import type { ReactNode } from "react";
import type { RunView } from "../../../src/dashboard/api/run-view.ts";
import type { Utterance } from "../../../src/record/run-record.ts";
import { inOrder, Part } from "../../parts/frame.tsx";
import { Link } from "../../router.tsx";
import { toCall } from "./links.ts";

export function Conversation({ transcript, task, final_answer }: RunView): ReactNode {
  const messages: Utterance[] = transcript ?? [
    { role: "user", content: task, calls: 0 },
    { role: "assistant", content: final_answer, calls: 0 },
  ];
  const names = transcript ? { user: "User", assistant: "Agent" } : { user: "Task", assistant: "Answer" };
  return (
    <Part title={transcript ? "Transcript" : "Task and answer"}>
      <dl className="card conversation">
        {inOrder(messages, ({ role, content, calls }, at) => {
          const first = (messages[at - 1]?.calls ?? 0) + 1;
          return (
            <div className={role}>
              <dt>{names[role]}</dt>
              <dd>{content || <span className="muted">It said nothing.</span>}</dd>
              {calls >= first && (
                <Link to={toCall(first)}>{calls > first ? `calls ${first}–${calls}` : `call ${first}`}</Link>
              )}
            </div>
          );
        })}
      </dl>
    </Part>
  );
}
