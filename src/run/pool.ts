/**
 * Works through `jobs` with at most `concurrency` at once, taking each only when there is room for it. After an
 * abort or a failure none is started, and those in progress are waited for.
 */
export async function runPool<Job>(
  jobs: Iterable<Job>,
  { concurrency, signal }: { concurrency: number; signal?: AbortSignal },
  work: (job: Job) => Promise<void>,
): Promise<void> {
  const running = new Set<Promise<void>>();
  const failures: unknown[] = [];
  let wake = (): void => undefined;
  for (const job of jobs) {
    const task: Promise<void> = work(job)
      .catch((error) => void failures.push(error))
      .then(() => {
        running.delete(task);
        wake();
      });
    running.add(task);
    if (running.size >= concurrency) await new Promise<void>((resolve) => (wake = resolve));
    if (signal?.aborted || failures.length > 0) break;
  }
  await Promise.all(running);
  if (failures.length > 0) throw failures[0];
}
