import { z } from "zod";
import { json, type Reply } from "../../kit/reply.ts";
import { quote } from "../database/sql.ts";
import type { SupabaseSession } from "../entities.ts";
import { bodyOf, type StorageScope } from "./buckets.ts";

const options = z.object({
  prefix: z.string(),
  search: z.string().default(""),
  limit: z.int().min(1).default(100),
  offset: z.int().min(0).default(0),
  sortBy: z
    .object({
      column: z.enum(["name", "updated_at", "created_at", "last_accessed_at"]).default("name"),
      order: z.enum(["asc", "desc"]).default("asc"),
    })
    .prefault({}),
});

/** What lies directly in a folder. Folders come first, with no id, and names match whatever their case. */
export async function listObjects({ query }: StorageScope, session: SupabaseSession): Promise<Reply> {
  const { prefix, search, limit, offset, sortBy } = bodyOf(session, options);
  const folder = prefix === "" || prefix.endsWith("/") ? prefix : `${prefix}/`;
  const rows = await query(
    `with found as (
      select *, substr(name, length($2) + 1) rest from storage.objects
      where bucket_id = $1 and starts_with(lower(name), lower($2 || $3))
    ), entries as (
      select rest as name, id, updated_at, created_at, last_accessed_at, metadata from found where rest not like '%/%'
      union select split_part(rest, '/', 1), null, null, null, null, null from found where rest like '%/%'
    )
    select to_json(entries) entry from entries
    order by id is not null, ${quote(sortBy.column)} ${sortBy.order}, name limit $4 offset $5`,
    ...[session.param("bucket"), folder, search, String(Math.min(limit, 1500)), String(offset)],
  );
  return json(rows.map(({ entry }) => entry));
}
