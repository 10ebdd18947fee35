import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import { json, type Reply } from "../../kit/reply.ts";
import { quote } from "../database/sql.ts";
import type { SupabaseRoute, SupabaseSession } from "../entities.ts";
import { storageError } from "../errors.ts";
import { checked } from "../input.ts";
import {
  BUCKET_JSON,
  type Bucket,
  bodyOf,
  inStorage,
  invalid,
  noBucket,
  ownerOf,
  requireBucket,
  type StorageScope,
} from "./buckets.ts";

function bytesOf(size: number | string): number {
  if (typeof size === "number" || /^\d+$/.test(size)) return Number(size);
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)\s*([KMG]?)B$/i.exec(size) ?? [];
  if (amount === undefined) throw invalid("Invalid file size format, hint: use 20GB / 20MB / 30KB / 3B");
  return Math.round(Number(amount) * 1000 ** ["", "K", "M", "G"].indexOf(unit.toUpperCase()));
}

const options = z.object({
  public: z
    .boolean()
    .nullish()
    .transform((value) => value ?? undefined),
  file_size_limit: z
    .union([z.int().min(0), z.string()])
    .transform(bytesOf)
    .nullish(),
  allowed_mime_types: z.array(z.string().regex(/^[\w.+*-]+\/[\w.+*-]+$/)).nullish(),
});

const listing = z.object({
  limit: z.coerce.number().int().min(1).optional(),
  offset: z.coerce.number().int().min(0).default(0),
  search: z.string().default(""),
  sortColumn: z.enum(["id", "name", "created_at", "updated_at"]).default("created_at"),
  sortOrder: z.enum(["asc", "desc"]).default("asc"),
});

const GIVEN = "from json_populate_record(null::storage.buckets, $1)";

const columnsOf = (row: object): string =>
  Object.entries(row)
    .flatMap(([name, value]) => (value === undefined ? [] : [quote(name)]))
    .join(", ");

async function list({ query }: StorageScope, { request }: SupabaseSession): Promise<Reply> {
  const { limit, offset, search, sortColumn, sortOrder } = checked(listing, Object.fromEntries(request.query), invalid);
  const sql = `select ${BUCKET_JSON} from storage.buckets where name ilike '%' || $1 || '%' order by ${quote(sortColumn)} ${sortOrder}, id limit $2 offset $3`;
  const rows = await query<{ bucket: Bucket }>(sql, search, limit?.toString() ?? null, String(offset));
  return json(rows.map(({ bucket }) => bucket));
}

async function create({ query, caller }: StorageScope, session: SupabaseSession): Promise<Reply> {
  const { id, name, type, ...given } = bodyOf(
    session,
    options.extend({ id: z.string().optional(), name: z.string(), type: z.string().optional() }),
  );
  if (type !== undefined && type !== "STANDARD") throw gap(`${type} buckets`);
  if (!/^[\w!.*'() &$@=;:+,?-]{1,100}$/.test(name)) throw storageError(400, "Invalid Input", "Bucket name invalid");
  const row = { id: id ?? name, name, owner_id: ownerOf(caller), ...given };
  await query(`insert into storage.buckets (${columnsOf(row)}) select ${columnsOf(row)} ${GIVEN}`, JSON.stringify(row));
  return json({ name });
}

async function update({ query, clock }: StorageScope, session: SupabaseSession): Promise<Reply> {
  const row = { ...bodyOf(session, options), updated_at: new Date(clock.now()).toISOString() };
  const sql = `update storage.buckets set (${columnsOf(row)}) = (select ${columnsOf(row)} ${GIVEN}) where id = $2 returning 1`;
  if ((await query(sql, JSON.stringify(row), session.param("id"))).length === 0) throw noBucket();
  return json({ message: "Successfully updated" });
}

async function empty({ query }: StorageScope, { param }: SupabaseSession): Promise<Reply> {
  await query("delete from storage.objects where bucket_id = $1", (await requireBucket(query, param("id"))).id);
  return json({ message: "Successfully emptied" });
}

async function remove({ query, elevated }: StorageScope, { param }: SupabaseSession): Promise<Reply> {
  const { id } = await requireBucket(query, param("id"));
  if ((await elevated("select from storage.objects where bucket_id = $1 limit 1", id)).length > 0) {
    throw storageError(409, "InvalidRequest", "The bucket you tried to delete is not empty");
  }
  if ((await query("delete from storage.buckets where id = $1 returning 1", id)).length === 0) throw noBucket();
  return json({ message: "Successfully deleted" });
}

const resource = "storage_buckets";

export const bucketRoutes: SupabaseRoute[] = [
  {
    route: "GET /storage/v1/bucket",
    operation: "storage.listBuckets",
    op: "read",
    resource,
    handle: inStorage("read", list),
  },
  {
    route: "POST /storage/v1/bucket",
    operation: "storage.createBucket",
    op: "create",
    resource,
    handle: inStorage("write", create),
  },
  {
    route: "GET /storage/v1/bucket/{id}",
    operation: "storage.getBucket",
    op: "read",
    resource,
    handle: inStorage("read", async ({ query }, { param }) => json(await requireBucket(query, param("id")))),
  },
  {
    route: "PUT /storage/v1/bucket/{id}",
    operation: "storage.updateBucket",
    op: "update",
    resource,
    handle: inStorage("write", update),
  },
  {
    route: "POST /storage/v1/bucket/{id}/empty",
    operation: "storage.emptyBucket",
    op: "delete",
    resource: "storage_objects",
    handle: inStorage("write", empty),
  },
  {
    route: "DELETE /storage/v1/bucket/{id}",
    operation: "storage.deleteBucket",
    op: "delete",
    resource,
    handle: inStorage("write", remove),
  },
];
