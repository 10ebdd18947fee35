import { SetupError } from "../../errors.ts";
import { tryParseJson } from "../../files/read-json.ts";
import { MIB } from "../../limits.ts";
import { isJsonObject, type Json, type JsonObject } from "../../record/json.ts";
import { parseJsonBytes } from "../../record/json-bytes.ts";
import { type Collection, itemKey } from "../../record/state.ts";
import { clip } from "../../text/words.ts";
import type { AppProcess } from "./app-process.ts";

export type Collections = Record<string, Collection>;

/** Sees a reply before it is parsed, and may throw. */
type Weigh = (body: Buffer) => void;

/** A longer reply is parsed in pieces. */
const SMALL_REPLY = 4 * MIB;

/** Null if it is broken. */
function parseReply(body: Buffer): Json {
  if (body.length <= SMALL_REPLY) return tryParseJson(body.toString()) ?? null;
  try {
    return parseJsonBytes(body);
  } catch {
    return null;
  }
}

/** Undefined if the app has no such route. */
export async function control(
  app: AppProcess,
  method: string,
  url: string,
  sent?: Json,
  weigh?: Weigh,
): Promise<Json | undefined> {
  const body = sent === undefined ? undefined : Buffer.from(JSON.stringify(sent));
  const reply = await app.send({ method, url, body, headers: { "content-type": "application/json" } });
  // An app that knows nothing of these routes may refuse them as it refuses any stranger.
  if ([401, 403, 404, 405, 501].includes(reply.status)) return undefined;
  if (reply.status >= 400)
    throw new SetupError(`The twin's ${method} ${url} gave ${reply.status}: ${clip(reply.body.toString(), 300)}`);
  weigh?.(reply.body);
  return parseReply(reply.body);
}

function hasKeys(items: readonly JsonObject[], key: string): boolean {
  return (
    items.every((item) => item[key] != null) &&
    new Set(items.map((item) => itemKey(item, { key }))).size === items.length
  );
}

function texts(value: Json | undefined): string[] {
  return Array.isArray(value) ? value.map(String) : [];
}

function declared(name: string, view: Json): Collection {
  const { key = "id", tombstone, nouns, fields, items } = isJsonObject(view) ? view : ({} as JsonObject);
  if (!Array.isArray(items) || !items.every(isJsonObject))
    throw new SetupError(`In /_views, ${name} has no list of items.`);
  // Two items under one key would hide a change to either.
  if (!hasKeys(items, String(key)))
    throw new SetupError(`In /_views, not every item of ${name} has a "${key}" of its own.`);
  const known = texts(fields);
  return {
    key: String(key),
    tombstone: typeof tombstone === "string" ? tombstone : null,
    nouns: texts(nouns),
    fields: known.length > 0 ? known : null,
    items,
  };
}

/** A record is known by its key in a map, else by its id, else by its place in a list. */
function inferred(records: Json): Collection | undefined {
  if (typeof records !== "object" || records === null || !Object.values(records).every(isJsonObject)) return undefined;
  const items = Object.entries(records).map(([at, record]): JsonObject => {
    const fields = record as JsonObject;
    return { ...fields, _key: Array.isArray(records) ? (fields.id ?? `#${at}`) : at };
  });
  const unique = hasKeys(items, "_key") ? items : items.map((item, at) => ({ ...item, _key: `#${at}` }));
  return { key: "_key", tombstone: null, nouns: [], fields: null, items: unique };
}

/** From `/_views`, or else from `/_state`. Undefined if the app serves neither. */
export async function readCollections(app: AppProcess, weigh?: Weigh): Promise<Collections | undefined> {
  const views = await control(app, "GET", "/_views", undefined, weigh);
  if (isJsonObject(views) && isJsonObject(views.collections)) {
    return Object.fromEntries(Object.entries(views.collections).map(([name, view]) => [name, declared(name, view)]));
  }
  const state = await control(app, "GET", "/_state", undefined, weigh);
  if (!isJsonObject(state)) return undefined;
  return Object.fromEntries(
    Object.entries(state).flatMap(([name, records]) => {
      const collection = name.startsWith("_") ? undefined : inferred(records);
      return collection === undefined ? [] : [[name, collection]];
    }),
  );
}
