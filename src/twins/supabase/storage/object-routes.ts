import { z } from "zod";
import { json, type Reply } from "../../kit/reply.ts";
import { arrayText } from "../database/sql.ts";
import type { SupabaseRoute, SupabaseSession } from "../entities.ts";
import { bodyOf, inStorage, noBucket, ownerOf, requireBucket, type StorageScope } from "./buckets.ts";
import { listObjects } from "./listing.ts";
import {
  contentOf,
  download,
  noObject,
  type Place,
  putObject,
  requireObject,
  type StoredObject,
  uploadOf,
  validName,
} from "./objects.ts";

export const placeOf = ({ param }: SupabaseSession): Place => ({ bucket: param("bucket"), name: param("name") });

async function upload(scope: StorageScope, session: SupabaseSession): Promise<Reply> {
  const { request } = session;
  const how = {
    owner: ownerOf(scope.caller),
    upsert: request.method === "PUT" || request.headers["x-upsert"] === "true",
  };
  const { id, bucket_id, name } = await putObject(scope, scope.query, placeOf(session), uploadOf(request), how);
  return json({ Id: id, Key: `${bucket_id}/${name}` });
}

/** Anyone may read from a public bucket, whatever the policies say. */
async function readable({ query, elevated }: StorageScope, session: SupabaseSession): Promise<StoredObject> {
  const bucket = await requireBucket(elevated, session.param("bucket"));
  if (!bucket.public && session.request.path.startsWith("/storage/v1/object/public/")) throw noBucket();
  return requireObject(bucket.public ? elevated : query, placeOf(session));
}

const get = inStorage("read", async (scope, session) =>
  download(scope, await readable(scope, session), session.request),
);

async function info(scope: StorageScope, session: SupabaseSession): Promise<Reply> {
  const { id, name, version, bucket_id, metadata, user_metadata, created_at, updated_at } = await readable(
    scope,
    session,
  );
  const { size, mimetype: content_type, cacheControl: cache_control, eTag: etag } = metadata ?? {};
  return json({
    id,
    name,
    version,
    bucket_id,
    size,
    content_type,
    cache_control,
    etag,
    metadata: user_metadata,
    last_modified: updated_at,
    created_at,
  });
}

/** Names that do not exist, or that the policies hide, are passed over. */
async function remove({ query }: StorageScope, bucket: string, names: string[]): Promise<unknown[]> {
  const sql =
    "delete from storage.objects o where bucket_id = $1 and name = any($2) returning to_jsonb(o) - 'path_tokens' object";
  return (await query(sql, bucket, arrayText(names))).map(({ object }) => object);
}

const transfer = z.object({
  bucketId: z.string(),
  sourceKey: z.string(),
  destinationKey: z.string(),
  destinationBucket: z.string().nullish(),
});

function endsOf(session: SupabaseSession): [from: Place, to: Place] {
  const { bucketId, sourceKey, destinationKey, destinationBucket } = bodyOf(session, transfer);
  return [
    { bucket: bucketId, name: sourceKey },
    { bucket: destinationBucket ?? bucketId, name: validName(destinationKey) },
  ];
}

async function move({ query, elevated }: StorageScope, session: SupabaseSession): Promise<Reply> {
  const [from, to] = endsOf(session);
  await requireBucket(elevated, to.bucket);
  const sql =
    "update storage.objects set bucket_id = $3, name = $4, updated_at = now() where bucket_id = $1 and name = $2 returning 1";
  if ((await query(sql, from.bucket, from.name, to.bucket, to.name)).length === 0) throw noObject();
  return json({ message: "Successfully moved" });
}

async function copy(scope: StorageScope, session: SupabaseSession): Promise<Reply> {
  const [from, to] = endsOf(session);
  const content = await contentOf(scope, await requireObject(scope.query, from));
  const how = { owner: ownerOf(scope.caller), upsert: session.request.headers["x-upsert"] === "true" };
  const { id } = await putObject(scope, scope.query, to, content, how);
  return json({ Id: id, Key: `${to.bucket}/${to.name}` });
}

const resource = "storage_objects";
const OBJECT = "/storage/v1/object";

export const objectRoutes: SupabaseRoute[] = [
  {
    route: `POST ${OBJECT}/{bucket}/{name*}`,
    operation: "storage.upload",
    op: "create",
    resource,
    handle: inStorage("write", upload),
  },
  {
    route: `PUT ${OBJECT}/{bucket}/{name*}`,
    operation: "storage.update",
    op: "update",
    resource,
    handle: inStorage("write", upload),
  },
  { route: `GET ${OBJECT}/{bucket}/{name*}`, operation: "storage.download", op: "read", resource, handle: get },
  {
    route: `GET ${OBJECT}/authenticated/{bucket}/{name*}`,
    operation: "storage.download",
    op: "read",
    resource,
    handle: get,
  },
  {
    route: `GET ${OBJECT}/public/{bucket}/{name*}`,
    operation: "storage.getPublic",
    op: "read",
    resource,
    auth: false,
    handle: get,
  },
  {
    route: `GET ${OBJECT}/info/{bucket}/{name*}`,
    operation: "storage.info",
    op: "read",
    resource,
    handle: inStorage("read", info),
  },
  {
    route: `POST ${OBJECT}/list/{bucket}`,
    operation: "storage.list",
    op: "read",
    resource,
    handle: inStorage("read", listObjects),
  },
  { route: `POST ${OBJECT}/move`, operation: "storage.move", op: "update", resource, handle: inStorage("write", move) },
  { route: `POST ${OBJECT}/copy`, operation: "storage.copy", op: "create", resource, handle: inStorage("write", copy) },
  {
    route: `DELETE ${OBJECT}/{bucket}`,
    operation: "storage.remove",
    op: "delete",
    resource,
    handle: inStorage("write", async (scope, session) => {
      const { prefixes } = bodyOf(session, z.object({ prefixes: z.array(z.string()).min(1) }));
      return json(await remove(scope, session.param("bucket"), prefixes));
    }),
  },
  {
    route: `DELETE ${OBJECT}/{bucket}/{name*}`,
    operation: "storage.remove",
    op: "delete",
    resource,
    handle: inStorage("write", async (scope, { param }) => {
      if ((await remove(scope, param("bucket"), [param("name")])).length === 0) throw noObject();
      return json({ message: "Successfully deleted" });
    }),
  },
];
