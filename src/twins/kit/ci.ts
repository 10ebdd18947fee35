/** A command that decides a workflow's runs. */
export interface CiCommand {
  run: string;
  timeoutSeconds: number;
}

export interface CommitFile {
  path: string;
  kind: "file" | "executable" | "link";
  /** For a link, where it points. */
  bytes: Buffer;
}

/** How a command ended, or why it says nothing about the commit. */
export type CiResult = { conclusion: "success" | "failure" | "timed_out"; log: string } | { problem: string };

/** What a scenario says of the workflows that a twin cannot execute. */
export interface Ci {
  /** A conclusion, `queued` or a command. Undefined if the scenario does not say. */
  resultOf(workflow: { id: number; name: string; path: string }): string | CiCommand | undefined;
  /** Runs a command in a throwaway folder that holds these files. */
  run(command: CiCommand, files: Iterable<CommitFile>, signal: AbortSignal): Promise<CiResult>;
}
