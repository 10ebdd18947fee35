import type { ToolContext } from "./tool.ts";

export interface Progress {
  progress: number;
  total?: number;
  message: string;
}

const HEARTBEAT_MS = 5000;

/** One run of an agent can outlast a client's patience, so this also speaks up between steps until it is stopped. */
export function trackProgress(send: (progress: Progress) => void): { report: ToolContext["progress"]; stop(): void } {
  let last: Progress = { progress: 0, message: "Working" };
  let sent = -1;
  // The protocol wants every notification to show more progress than the one before.
  function advance(next: Progress): void {
    if (next.progress <= sent) return;
    sent = next.progress;
    send(next);
  }

  let beats = 0;
  const heartbeat = setInterval(() => {
    beats++;
    if (last.progress !== last.total) advance({ ...last, progress: last.progress + beats / (beats + 100) });
  }, HEARTBEAT_MS);
  return {
    report(progress, total, message) {
      if (progress > last.progress) beats = 0;
      last = { progress, total, message };
      advance(last);
    },
    stop: () => clearInterval(heartbeat),
  };
}
