import { expect, it, onTestFinished, vi } from "vitest";
import { trackProgress } from "./progress.ts";

it("keeps speaking during a long step, always with more progress, until it is stopped", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const sent = [];
  const { report, stop } = trackProgress(({ progress }) => sent.push(progress));
  report(0, 2, "none");
  vi.advanceTimersByTime(10_000);
  report(0, 3, "none");
  report(1, 3, "one");
  vi.advanceTimersByTime(5000);
  stop();
  vi.advanceTimersByTime(60_000);
  expect(sent.map(Math.floor)).toEqual([0, 0, 0, 1, 1]);
  expect(sent.every((progress, at) => at === 0 || progress > sent[at - 1])).toBe(true);
});
