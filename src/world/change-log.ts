import { type JsonObject, jsonEqual } from "../record/json.ts";
import { type Change, itemKey } from "../record/state.ts";
import { kindOfChange } from "./diff.ts";
import type { Seed } from "./seed.ts";
import type { Tables } from "./table.ts";
import { type Source, sourceOf, type View, ViewCache } from "./view-cache.ts";
import type { World } from "./world.ts";

/** What is known of an item that a run touched. */
interface History {
  view: View;
  key: string;
  item: JsonObject | undefined;
  /** The last version there was, for an item that is gone. */
  last: JsonObject | undefined;
  /** The source that shows it now. An item can move from one row to another. */
  owner: string;
  calls: number[];
}

/** Past this many readers of one row or list, they are viewed again once at the end and not after every call. */
const EAGER_READERS = 64;

/** One run's fork of a seed. It follows each call's writes into the collections, so a diff costs what changed. */
export class ChangeLog<T extends Tables = Tables> {
  readonly world: World<T>;
  readonly #seed: Seed<T>;
  readonly #cache = new ViewCache();
  readonly #histories = new Map<string, History>();
  /** Calls, by the widely read row or list that they touched. */
  readonly #deferred = new Map<string, number[]>();

  constructor(seed: Seed<T>) {
    this.#seed = seed;
    this.world = seed.world.fork();
  }

  /** Commits the pending writes as the work of the call with this `seq`. */
  commit(call: number): void {
    const writes = this.world.commit();
    if (writes.length === 0) return;
    const stale = new Map<string, Source>();
    for (const { table, key } of writes) {
      for (const view of this.#seed.views) {
        if (view.table !== table) continue;
        const source = sourceOf(view, key);
        stale.set(source.id, source);
      }
    }
    const touched = new Set<string>();
    for (const write of writes) for (const name of write.touched) touched.add(name);
    for (const name of touched) {
      const readers = this.#readersOf(name);
      if (readers.some((group) => group.size > EAGER_READERS)) this.#defer(name, call);
      else for (const group of readers) for (const [id, source] of group) stale.set(id, source);
    }
    for (const source of stale.values()) this.#refresh(source, [call]);
  }

  changes(): Change[] {
    for (const [name, calls] of this.#deferred) {
      const sources = this.#readersOf(name).flatMap((group) => [...group.values()]);
      for (const source of sources) this.#refresh(source, calls);
    }
    this.#deferred.clear();

    return [...this.#histories.values()].flatMap(({ view: { collection, schema }, key, item, last, calls }) => {
      const seeded = this.#seed.item(collection, key) ?? (item && this.#seed.impliedItem(collection, key));
      const kind = kindOfChange(seeded, item, schema);
      if (kind === undefined) return [];
      const before = seeded ?? (item === undefined ? last : undefined) ?? null;
      return [{ collection, key, kind, before, after: item ?? null, calls: [...new Set(calls)] }];
    });
  }

  #readersOf(name: string): ReadonlyMap<string, Source>[] {
    return [this.#seed.cache.readersOf(name), this.#cache.readersOf(name)].filter((group) => group !== undefined);
  }

  #defer(name: string, call: number): void {
    const calls = this.#deferred.get(name) ?? [];
    calls.push(call);
    this.#deferred.set(name, calls);
  }

  #refresh(source: Source, calls: readonly number[]): void {
    const earlier = this.#cache.itemsOf(source) ?? this.#seed.cache.itemsOf(source) ?? [];
    const items = this.#cache.compute(source, this.world);
    for (const item of earlier) {
      const key = itemKey(item, source.view.schema);
      if (!items.has(key)) this.#note(source, key, undefined, calls);
    }
    for (const [key, item] of items) this.#note(source, key, item, calls);
  }

  #note({ id: owner, view }: Source, key: string, item: JsonObject | undefined, calls: readonly number[]): void {
    const id = `${view.collection}\0${key}`;
    const seeded = this.#seed.item(view.collection, key);
    const history = this.#histories.get(id) ?? { view, key, item: seeded, last: seeded, owner, calls: [] };
    if (item === undefined && history.owner !== owner) return;
    if (!jsonEqual(history.item, item)) for (const call of calls) history.calls.push(call);
    this.#histories.set(id, Object.assign(history, { item, last: item ?? history.last, owner }));
  }
}
