// For conformance scripts: resets a twin and reads what criteria would see, through its control routes.
import assert from "node:assert/strict";

/** Asserts that `actual` has all of `expected`. Lists must have the same length; a RegExp matches text. */
export function matches(actual, expected, path = "value") {
  if (expected instanceof RegExp) return assert.match(actual, expected, `${path} is ${JSON.stringify(actual)}`);
  if (typeof expected !== "object" || expected === null) {
    return assert.equal(actual, expected, `${path} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
  }
  assert.ok(typeof actual === "object" && actual !== null, `${path} is ${actual}`);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `${path} has ${actual.length} items`);
  for (const [key, value] of Object.entries(expected)) matches(actual[key], value, `${path}.${key}`);
}

/** Asserts that the call is refused with an error that has all of `expected`. */
export function refused(call, expected) {
  return assert.rejects(call, (error) => matches(error, expected, `the error "${error.message}"`) ?? true);
}

export function control(twin) {
  const base = process.env[`CHECKPOINT_${twin.toUpperCase().replaceAll("-", "_")}_URL`];
  async function send(method, path, body) {
    const reply = await fetch(base + path, { method, body: JSON.stringify(body) });
    const text = await reply.text();
    assert.ok(reply.ok, text);
    return JSON.parse(text);
  }
  return {
    /** Starts again from a named seed, or from the content of a seed file. */
    seed: (seed) => (typeof seed === "string" ? send("POST", `/_seed/${seed}`) : send("POST", "/_seed-file", seed)),
    faults: (config) => send("POST", "/_config", config),
    items: async (collection) => (await send("GET", "/_views")).collections[collection].items,
    changes: () => send("GET", "/_changes"),
    trace: () => send("GET", "/_trace"),
  };
}
