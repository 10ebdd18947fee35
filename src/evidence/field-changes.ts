import { type Json, jsonEqual, ownField } from "../record/json.ts";
import type { Change } from "../record/state.ts";

/** A side is undefined where the record, or the field, did not exist. */
export interface FieldChange {
  name: string;
  before: Json | undefined;
  after: Json | undefined;
}

const TELLING = /^(title|subject|summary|name|text|content|body|description|amount|state|status|to|labels)$/;
const BOOKKEEPING = /(^|_)(id|url|at|key)$|[a-z](Id|Url|At)$/;

function rankOf({ name, before, after }: FieldChange): number {
  if ([before, after].every((side) => !side || jsonEqual(side, []))) return 3;
  if (TELLING.test(name)) return 0;
  return BOOKKEEPING.test(name) ? 2 : 1;
}

/** The fields that differ, with those that an agent writes before those that a vendor adds. */
export function fieldChanges({ before, after }: Pick<Change, "before" | "after">): FieldChange[] {
  return Object.keys({ ...before, ...after })
    .map((name) => ({ name, before: ownField(before ?? {}, name), after: ownField(after ?? {}, name) }))
    .filter((field) => !jsonEqual(field.before, field.after))
    .sort((a, b) => rankOf(a) - rankOf(b));
}
