import type { ReactNode } from "react";
import { Link, runPath } from "../router.tsx";

export type Tone = "good" | "bad" | "warn" | "live" | "plain";

const WORDS: Record<Tone, string> = {
  good: "passed pass ship stable_pass recovered approved created resisted",
  bad: "failed fail block stable_fail regression damage rejected deleted damaged uncertain low_score stop landed",
  warn: "unscored error conditional inconclusive flaky stale gave_up pending changed drift check_error nudge respawn abandoned refused undecided",
  live: "running",
  plain: "",
};

/** A shape as well as a colour, for those who cannot tell red from green. */
const GLYPHS: Record<Tone, string> = {
  good: "m4.8 8.3 2.2 2.2 4.2-4.8",
  bad: "m5.5 5.5 5 5m0-5-5 5",
  warn: "M8 4.6v4m0 2.7v.1",
  live: "M8 8v.01",
  plain: "M5.2 8h5.6",
};

export function toneOf(word: string): Tone {
  const found = Object.entries(WORDS).find(([, words]) => words.split(" ").includes(word.toLowerCase()));
  return (found?.[0] ?? "plain") as Tone;
}

export function Mark({ of, tone = toneOf(of) }: { of: string; tone?: Tone }): ReactNode {
  return (
    <svg className={`mark ${tone}`} viewBox="0 0 16 16" role="img" aria-label={of}>
      <circle cx="8" cy="8" r="8" />
      <path d={GLYPHS[tone]} />
    </svg>
  );
}

export function Badge({ of, tone = toneOf(of) }: { of: string; tone?: Tone }): ReactNode {
  return <span className={`badge ${tone}`}>{of.replaceAll("_", " ")}</span>;
}

export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** A square for each run, in order. */
export function RunStrip({ runs }: { runs: readonly { run_id: string; outcome: string }[] }): ReactNode {
  return (
    <div className="strip">
      {runs.map(({ run_id, outcome }) => {
        const label = `Run ${shortId(run_id)}: ${outcome}`;
        return <Link key={run_id} className={toneOf(outcome)} to={runPath(run_id)} title={label} aria-label={label} />;
      })}
    </div>
  );
}

export function duration(seconds: number): string {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 60) return `${seconds.toFixed(1)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function dateText(at: string): string {
  return new Date(at).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

export function Time({ at }: { at: string }): ReactNode {
  const minutes = Math.floor((Date.now() - Date.parse(at)) / 60_000);
  const recently = minutes < 1 ? "just now" : `${minutes} min ago`;
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {minutes >= 0 && minutes < 60 ? recently : dateText(at)}
    </time>
  );
}
