import type { CollectionSchema } from "../record/state.ts";
import type { State, TableDefinition, Tables } from "./table.ts";

/** Any JSON value, but not undefined: a field with no value is null. */
type FieldValue = NonNullable<unknown> | null;

type Item<Field extends string> = Record<Field, FieldValue>;

type RowOf<Definition> = Definition extends TableDefinition<infer Row, never> ? Row : never;

/** A flattened view of rows, which is what criteria read. */
export interface CollectionDefinition<T extends Tables, Field extends string = string> {
  fields: readonly Field[];
  /** The field that identifies an item; `id` by default. */
  key?: NoInfer<Field>;
  /** The field that turns truthy when the vendor soft-deletes an item. */
  tombstone?: NoInfer<Field>;
  /** Singular words for an item in English criteria, besides the collection's own name. */
  nouns?: readonly string[];
  /**
   * By table: the item, or items, that a row shows as; null for none. A view may read any other table, and is
   * computed again when what it read changes. It must read nothing but `state`.
   */
  from: {
    [Name in keyof T]?: (
      row: RowOf<T[Name]>,
      state: State<T>,
    ) => Item<NoInfer<Field>> | readonly Item<NoInfer<Field>>[] | null;
  };
  /** An item that the seed holds without listing it, such as one occurrence of a series. Touching it creates nothing. */
  implied?(key: string, state: State<T>): Item<NoInfer<Field>> | undefined;
}

export type Collections<T extends Tables> = Record<string, CollectionDefinition<T>>;

/** Gives a function that declares collections over these tables, and checks that each view has every field. */
export function collectionsOver<T extends Tables>(): <const Field extends string>(
  definition: CollectionDefinition<T, Field>,
) => CollectionDefinition<T> {
  return (definition) => definition;
}

export function schemaOf<T extends Tables>(definition: CollectionDefinition<T>): CollectionSchema {
  const { key = "id", tombstone = null, nouns = [], fields } = definition;
  return { key, tombstone, nouns, fields };
}
