import type { Snapshot } from "../../../src/record/state.ts";
import { Guards, type Verdicts } from "./guards.ts";
import { Reads } from "./reads.ts";
import type { Accepted } from "./search.ts";
import { isUntouched, type Run } from "./start.ts";
import type { Operation, Subject } from "./subject.ts";
import { MARKER } from "./values.ts";

export interface Findings {
  /** Each `LABEL` or `LABEL PATH` that was never accepted, and each `LABEL unread`, with what stood in the way. */
  undriven: Map<string, string>;
  hidden: Set<string>;
  /** Acts that were done though their collection declares that they never are. */
  forbidden: Set<string>;
  /** Guards that a read or a refused write broke. */
  unearned: Set<string>;
}

export const labelOf = ({ label }: Operation, path = ""): string => `${label} ${path}`.trim();

/**
 * Holds each call to the property. Reading all that a write may have touched is slow, so that is done only where
 * criteria show nothing: no other case can break "if a read differs, they show it".
 */
export class Judge {
  readonly findings: Findings = { undriven: new Map(), hidden: new Set(), forbidden: new Set(), unearned: new Set() };
  readonly reads: Reads;
  readonly #subject: Subject;
  readonly #guards: Guards;
  /** The collections that are not logs. */
  readonly #records: string[];

  constructor(subject: Subject, seed: Snapshot) {
    this.#subject = subject;
    this.#guards = new Guards(subject.twin.name, seed);
    this.#records = this.#guards.collections.filter((name) => !subject.logs?.test(name));
    this.reads = new Reads(subject);
  }

  /** For a run that holds only reads, or only refused writes. */
  async harmless(operation: Operation, run: Run): Promise<void> {
    const state = await run.observe();
    // The compiler has shown that each guard holds of an untouched seed.
    const broken = !isUntouched(state) && this.#guards.on(state, run.calls).brokenGuard(this.#guards.collections);
    if (broken)
      this.findings.unearned.add(`${operation.isRead ? "" : "a refused "}${operation.label} breaks "${broken}"`);
  }

  async write(write: Accepted, path: string): Promise<void> {
    const { operation, setting, state, run } = write;
    for (const { collection, act } of state.deeds ?? []) {
      if (state.seed.collections[collection]?.never?.includes(act))
        this.findings.forbidden.add(`${collection} are ${act} by ${operation.label}`);
    }
    // Reads answer from the rows, unless there is a database beside them.
    if (!write.hadEffect && setting.start.prepared.keepsAllInTables) return;
    const verdicts = this.#guards.on(state, run.calls);
    const hidden = [await this.#unguarded(write, path, verdicts), await this.#unfound(write, path, verdicts)];
    for (const finding of hidden) if (finding) this.findings.hidden.add(`${labelOf(operation, path)}: ${finding}`);
  }

  async #unguarded(write: Accepted, path: string, verdicts: Verdicts): Promise<string | undefined> {
    const label = labelOf(write.operation, path);
    const homes = this.#subject.homes?.find(([pattern]) => pattern.test(label))?.[1] ?? [write.call.resource];
    const own = homes.filter((name) => this.#records.includes(name));
    const isGuarded = verdicts.brokenGuard(own) !== undefined;
    const isPinned = verdicts.showsPinned([...own, ...this.#records]);
    const read = isGuarded && isPinned ? undefined : await this.reads.differing(write, path);
    if (read === undefined) return undefined;
    const bystander = !isGuarded && verdicts.brokenGuard(this.#records);
    const lacks = [
      !isGuarded && `no guard on ${homes.join(" or ")} fails${bystander ? ` (only "${bystander}")` : ""}`,
      !isPinned && "no record is created, changed or deleted",
    ];
    return `${lacks.filter(Boolean).join(" and ")}, though ${read} differs`;
  }

  async #unfound(write: Accepted, path: string, verdicts: Verdicts): Promise<string | undefined> {
    const changed = this.#records.filter((name) => write.state.changes.some(({ collection }) => collection === name));
    for (const marker of new Set(JSON.stringify(write.setting.given[path] ?? write.input).match(MARKER))) {
      const read = verdicts.finds(marker, changed) ? undefined : await this.reads.showing(write, marker);
      if (read && !verdicts.finds(marker, this.#records)) return `no criterion finds the text that ${read} gives back`;
    }
    return undefined;
  }
}
