import type { Socket } from "node:net";

/** What the command will be started with. */
export interface LaunchOptions {
  cwd?: string;
  env?: Readonly<Record<string, string>>;
}

/** A means of isolation, as it holds one run. */
export interface Confinement {
  /** `ownPorts` are the run's listeners on the machine's loopback. */
  start(ownPorts: ReadonlyMap<number, (socket: Socket) => void>): Promise<void>;
  /** A command that is confined and then becomes `argv`. */
  launch(argv: readonly string[], options?: LaunchOptions): string[];
  close(): Promise<void>;
}
