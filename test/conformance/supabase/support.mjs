import assert from "node:assert/strict";
import { createClient } from "@supabase/supabase-js";
import { WebSocket } from "ws";
import { control, matches } from "../control.mjs";

// supabase-js will not start without one, and Node has its own only from version 22.
globalThis.WebSocket ??= WebSocket;

export const twin = control("supabase");
export const PASSWORD = "CHECKPOINTFAKE-password";

export const connect = (key = process.env.SUPABASE_KEY) => createClient(process.env.SUPABASE_URL, key);
export const visitor = () => connect(process.env.SUPABASE_ANON_KEY);

/** The data of a call that must succeed. */
export async function ok(call) {
  const { data, error } = await call;
  assert.equal(error, null, JSON.stringify(error));
  return data;
}

/** Asserts that the call gives an error, which with the reply's status has all of `expected`. */
export async function fails(call, expected) {
  const { error, status } = await call;
  assert.ok(error, "the call succeeded");
  matches({ status, ...error, name: error.name, message: error.message }, expected, `the error "${error.message}"`);
}

export async function signedIn(name) {
  const client = visitor();
  const { user } = await ok(client.auth.signInWithPassword({ email: `${name}@acme.test`, password: PASSWORD }));
  return { client, id: user.id };
}

export const changes = async () =>
  (await twin.changes())
    .filter(({ collection }) => collection !== "auth_sign_ins")
    .map(({ kind, collection, key }) => `${kind} ${collection} ${key}`);
