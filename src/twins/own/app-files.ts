import { statSync } from "node:fs";
import type { AppProcess } from "./app-process.ts";
import { control } from "./app-state.ts";

/** The files that one process has opened, as assets/asgi/serve.py notes them. */
type Opened = Record<"read" | "written", string[]>;

async function openedBy(app: AppProcess): Promise<Opened> {
  return (await control(app, "GET", "/_hook/opened-files")) as Opened;
}

/** Unlike the time of modification it cannot be set back, so an edit that was undone shows too. */
function changedAt(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.ctimeMs;
}

/** The code and data that an app is made from. Each run loads them anew, and an agent may be able to write them. */
export class AppFiles {
  readonly #loadedAt = Date.now();
  readonly #first: Map<string, number | undefined>;
  readonly #written: Set<string>;

  private constructor({ read, written }: Opened) {
    this.#first = new Map(read.map((file) => [file, changedAt(file)]));
    this.#written = new Set(written);
  }

  /** Call it before any agent has run. */
  static async of(probe: AppProcess): Promise<AppFiles> {
    return new AppFiles(await openedBy(probe));
  }

  /** One that has changed since, if any has. Data that the app itself writes is its state, and may change. */
  async findChanged(app: AppProcess): Promise<string | undefined> {
    const { read, written } = await openedBy(app);
    for (const file of written) this.#written.add(file);
    return [...this.#first.keys(), ...read].find((file) => {
      if (this.#written.has(file) && !file.endsWith(".py")) return false;
      const now = changedAt(file);
      return this.#first.has(file) ? now !== this.#first.get(file) : now === undefined || now > this.#loadedAt;
    });
  }
}
