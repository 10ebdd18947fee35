import { z } from "zod";
import { isJsonObject, type JsonObject } from "../../../record/json.ts";
import type { InnerRequest } from "../../kit/route.ts";
import { toolsOf } from "../../kit/tool.ts";
import type { Google, GoogleSession } from "../entities.ts";

export const tool = toolsOf<Google>();

export const paging = { pageSize: z.number().int().min(1).optional(), pageToken: z.string().optional() };

/** Runs one of the twin's REST operations, so that a tool meets the same rules. */
export async function rest(
  session: GoogleSession,
  method: string,
  path: string,
  request?: InnerRequest,
): Promise<JsonObject> {
  const { json } = await session.call(method, path, request);
  return JSON.parse(JSON.stringify(json ?? {}));
}

export function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}
