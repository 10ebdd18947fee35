import type { JsonObject } from "../record/json.ts";
import { type CollectionSchema, itemKey } from "../record/state.ts";
import { type Collections, schemaOf } from "./collection.ts";
import { deepFreeze } from "./freeze.ts";
import type { Tables } from "./table.ts";
import type { World } from "./world.ts";

/** How the rows of one table show in one collection. */
export interface View {
  collection: string;
  table: string;
  schema: CollectionSchema;
  compute(row: object, state: object): JsonObject | JsonObject[] | null;
}

/** One row as one view shows it. */
export interface Source {
  id: string;
  view: View;
  key: string;
}

export function viewsOf<T extends Tables>(collections: Collections<T>): View[] {
  return Object.entries(collections).flatMap(([collection, definition]) =>
    Object.entries(definition.from).map(([table, compute]) => ({
      collection,
      table,
      schema: schemaOf(definition),
      compute: compute as View["compute"],
    })),
  );
}

export function sourceOf(view: View, key: string): Source {
  return { id: `${view.collection}\0${view.table}\0${key}`, view, key };
}

/** The items that sources last showed as, and which sources read what. */
export class ViewCache {
  readonly #items = new Map<string, readonly JsonObject[]>();
  readonly #readers = new Map<string, Map<string, Source>>();

  itemsOf(source: Source): readonly JsonObject[] | undefined {
    return this.#items.get(source.id);
  }

  readersOf(name: string): ReadonlyMap<string, Source> | undefined {
    return this.#readers.get(name);
  }

  /** Returns the source's items by key. */
  compute<T extends Tables>(source: Source, world: World<T>): Map<string, JsonObject> {
    const row = world.stores.get(source.view.table)?.get(source.key);
    const { result, reads } = world.track(() => (row === undefined ? null : source.view.compute(row, world.state)));
    const items = deepFreeze(Array.isArray(result) ? result : result === null ? [] : [result]);
    this.#items.set(source.id, items);
    for (const name of reads) this.#readers.set(name, (this.#readers.get(name) ?? new Map()).set(source.id, source));
    return new Map(items.map((item) => [itemKey(item, source.view.schema), item]));
  }
}
