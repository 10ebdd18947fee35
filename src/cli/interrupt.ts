import { constants } from "node:os";

let exitCode: number | undefined;

/** Aborts on Ctrl-C or a request to end, so that agents are ended and their runs kept. A second one ends us at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => {
      if (exitCode !== undefined) process.exit(exitCode);
      exitCode = 128 + constants.signals[name];
      controller.abort();
    });
  }
  return controller.signal;
}

/** What a shell expects of a program that a signal stopped. */
export function interruptionExitCode(): number | undefined {
  return exitCode;
}
