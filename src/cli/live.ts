import { textFor } from "./terminal.ts";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;

/** True where a person watches and lines can be redrawn. Elsewhere progress is plain lines. */
export function isLive(): boolean {
  return process.stderr.isTTY === true && process.env.TERM !== "dumb" && !process.env.CI;
}

/** Lines on stderr that are redrawn until the returned function is called, which erases them. */
export function showLive(render: (spinner: string, elapsedSeconds: number) => string[]): () => void {
  const startedAt = Date.now();
  let drawn = 0;
  let frame = 0;
  const replaceWith = (lines: string[]): void => {
    // With wrapping off a long line still takes one row, so the count of rows to erase stays true.
    process.stderr.write(
      `${drawn > 0 ? `\x1b[${drawn}A` : ""}\r\x1b[J\x1b[?7l${textFor(process.stderr, lines)}\x1b[?7h`,
    );
    drawn = lines.length;
  };
  const draw = (): void => {
    const lines = render(FRAMES[frame++ % FRAMES.length] ?? "", Math.floor((Date.now() - startedAt) / 1000));
    replaceWith(lines.slice(0, Math.max(1, (process.stderr.rows || 24) - 1)));
  };
  const timer = setInterval(draw, FRAME_MS).unref();
  draw();
  return () => {
    clearInterval(timer);
    if (drawn > 0) replaceWith([]);
  };
}
