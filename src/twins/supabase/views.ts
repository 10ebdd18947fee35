import { digestOf } from "../../record/digest.ts";
import { type JsonObject, ownField } from "../../record/json.ts";
import type { Collection, CollectionSchema } from "../../record/state.ts";
import { type Collections, collectionsOver } from "../../world/collection.ts";
import { unknownFields } from "../kit/unread.ts";
import { type Catalog, overOwnSchemas, type Relation } from "./database/catalog.ts";
import type { Row, Statement } from "./database/messages.ts";
import { qualified, quote } from "./database/sql.ts";
import type { tables } from "./entities.ts";

/** A collection that is read from Postgres. */
export interface Source {
  name: string;
  schema: CollectionSchema;
  /** Gives each item as `item`. */
  statement: Statement;
  /** The tables, by id or name, whose writes change it. */
  reads: (number | string)[];
  primaryKey: string[];
  /** Gives the items whose keys are in the JSON list $1. Without it, a write has all of them read again. */
  byKeys?: string;
}

export const collections: Collections<typeof tables> = {
  auth_emails: collectionsOver<typeof tables>()({
    fields: ["id", "to", "type", "user_id", "redirect_to"],
    nouns: ["auth email"],
    from: { emails: (email) => email },
  }),
};

/** `fields` gives the SQL of each field; the first is the key. */
function platform(
  name: string,
  nouns: string[],
  reads: string[],
  fields: Record<string, string>,
  from: string,
): Source {
  const [key = "id"] = Object.keys(fields);
  const selected = Object.entries(fields).map(([field, sql]) => `${sql || field} as ${quote(field)}`);
  return {
    name,
    schema: { key, nouns, fields: Object.keys(fields), tombstone: "deleted_at" in fields ? "deleted_at" : null },
    statement: overOwnSchemas(`select to_json(v) item from (select ${selected} from ${from} order by 1) v`),
    reads,
    primaryKey: [],
  };
}

const PLATFORM_SOURCES: Source[] = [
  platform(
    "auth_users",
    ["auth user"],
    ["auth.users"],
    {
      id: "",
      email: "",
      phone: "",
      role: "",
      user_metadata: "coalesce(raw_user_meta_data, '{}')",
      app_metadata: "coalesce(raw_app_meta_data, '{}')",
      provider: "raw_app_meta_data ->> 'provider'",
      confirmed: "confirmed_at is not null",
      banned: "coalesce(banned_until > now(), false)",
      password_digest: "left(md5(encrypted_password), 12)",
      is_anonymous: "",
      created_at: "",
      deleted_at: "",
    },
    "auth.users",
  ),
  platform(
    "storage_buckets",
    ["storage bucket", "bucket"],
    ["storage.buckets", "storage.objects"],
    {
      id: "",
      name: "",
      public: "",
      file_size_limit: "",
      allowed_mime_types: "",
      object_count: "(select count(*) from storage.objects where bucket_id = b.id)",
    },
    "storage.buckets b",
  ),
  platform(
    "storage_objects",
    ["storage object", "file"],
    ["storage.objects"],
    {
      key: "bucket_id || '/' || name",
      bucket: "bucket_id",
      name: "",
      size: "metadata -> 'size'",
      mimetype: "metadata ->> 'mimetype'",
      etag: "metadata ->> 'eTag'",
      content: "case when bytes is null then '' else text end",
      owner: "owner_id",
      user_metadata: "",
      created_at: "",
    },
    "storage.objects left join _checkpoint.contents using (version)",
  ),
  platform(
    "db_tables",
    ["database table"],
    [],
    {
      key: "nspname || '.' || relname",
      schema: "nspname",
      name: "relname",
      kind: "case when relkind in ('v', 'm') then 'view' else 'table' end",
      columns:
        "array(select attname from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped order by attnum)",
      column_types: `(select json_object_agg(attname, concat_ws(' ', format_type(atttypid, atttypmod),
        case when attnotnull then 'not null' end, 'default ' || pg_get_expr(adbin, adrelid)) order by attnum)
        from pg_attribute left join pg_attrdef on adrelid = attrelid and adnum = attnum
        where attrelid = c.oid and attnum > 0 and not attisdropped)`,
      definition: "case when relkind in ('v', 'm') then pg_get_viewdef(c.oid) end",
      options: "coalesce(reloptions, '{}')",
      constraints: "array(select pg_get_constraintdef(oid) from pg_constraint where conrelid = c.oid order by conname)",
      indexes: "array(select indexrelid::regclass::text from pg_index where indrelid = c.oid order by 1)",
      triggers:
        "array(select tgname from pg_trigger where tgrelid = c.oid and not tgisinternal and tgenabled <> 'D' order by 1)",
      grants: "array(select unnest(relacl)::text order by 1)",
      rls_enabled: "relrowsecurity",
    },
    "pg_class c join own on own.oid = relnamespace where relkind in ('r', 'p', 'v', 'm')",
  ),
  platform(
    "db_policies",
    ["database policy"],
    [],
    {
      key: "concat_ws('.', schemaname, tablename, policyname)",
      schema: "schemaname",
      table: "tablename",
      name: "policyname",
      command: "cmd",
      roles: "",
      using: "qual",
      with_check: "",
    },
    "pg_policies",
  ),
  platform(
    "db_functions",
    ["database function"],
    [],
    {
      key: "p.oid::regprocedure::text",
      schema: "nspname",
      name: "proname",
      body: "coalesce(pg_get_function_sqlbody(p.oid), prosrc)",
      security_definer: "prosecdef",
      grants: "array(select unnest(proacl)::text order by 1)",
      settings: "coalesce(proconfig, '{}')",
    },
    "pg_proc p join own on own.oid = pronamespace where not exists (select from pg_depend where classid = 'pg_proc'::regclass and objid = p.oid and deptype = 'e')",
  ),
  platform(
    "db_migrations",
    ["migration"],
    ["supabase_migrations.schema_migrations"],
    { version: "", name: "" },
    "supabase_migrations.schema_migrations",
  ),
];

function tableSource(relation: Relation, taken: Set<string>): Source {
  const { id, schema, columns, primaryKey, kind } = relation;
  let name = schema === "public" ? relation.name : `${schema}_${relation.name}`;
  while (taken.has(name)) name = `${schema}_${name}`;
  taken.add(name);
  const rows = `select to_jsonb(t.*) item from ${kind === "r" ? "only" : ""} ${qualified(relation)} t`;
  const key = primaryKey.map((column) => `t.${quote(column)}`).join(", ");
  const typed = primaryKey.map((column) => `${quote(column)} ${columns.find((one) => one.name === column)?.type}`);
  return {
    name,
    schema: { key: "_key", tombstone: null, nouns: [], fields: ["_key", ...columns.map((column) => column.name)] },
    statement: { sql: key === "" ? rows : `${rows} order by ${key}` },
    byKeys: key === "" ? undefined : `${rows} where (${key}) in (select * from jsonb_to_recordset($1) k(${typed}))`,
    reads: [id],
    primaryKey,
  };
}

export function sourcesOf({ relations }: Catalog): Source[] {
  const taken = new Set([...Object.keys(collections), ...PLATFORM_SOURCES.map(({ name }) => name)]);
  const own = relations.filter(({ kind, partition, ofExtension }) => "rp".includes(kind) && !partition && !ofExtension);
  const publicFirst = own.toSorted((a, b) => Number(b.schema === "public") - Number(a.schema === "public"));
  return [...publicFirst.map((relation) => tableSource(relation, taken)), ...PLATFORM_SOURCES];
}

/** A row with its `_key`. A `|` within one of several values is escaped, so that two rows never share a key. */
export function itemOf({ primaryKey }: Source, row: JsonObject): JsonObject & { _key: string } {
  const values = primaryKey.map((column) => {
    const value = ownField(row, column);
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return primaryKey.length > 1 ? text.replace(/[|\\]/g, "\\$&") : text;
  });
  return { ...row, _key: values.join("|") };
}

/** An object's `content` is null when its bytes were not kept as text. */
function markUnread(object: JsonObject): JsonObject {
  if (object.content !== null) return object;
  const reason = `${JSON.stringify(object.key)} is too large or is not text, so its content cannot be checked.`;
  return { ...object, ...unknownFields(["content"], `${reason} Leave it out with an earlier condition.`) };
}

function itemsOf(source: Source, rows: JsonObject[]): JsonObject[] {
  if (source.name === "storage_objects") return rows.map(markUnread);
  if (source.schema.key !== "_key") return rows;
  if (source.primaryKey.length > 0) return rows.map((row) => itemOf(source, row));
  // With no primary key a row is known only by its content, and by which of its equals it is.
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const digest = digestOf(row).slice(0, 16);
    seen.set(digest, (seen.get(digest) ?? 0) + 1);
    return { ...row, _key: `${digest}|${seen.get(digest)}` };
  });
}

export async function readCollections(
  sources: readonly Source[],
  query: (statements: readonly Statement[]) => Promise<Row[][]>,
): Promise<Record<string, Collection>> {
  const results = await query(sources.map(({ statement }) => statement));
  return Object.fromEntries(
    sources.map((source, at) => {
      const rows = (results[at] ?? []).map(({ item }) => item as JsonObject);
      return [source.name, { ...source.schema, items: itemsOf(source, rows) }];
    }),
  );
}
