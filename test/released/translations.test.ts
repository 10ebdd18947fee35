import { expect, it, onTestFinished } from "vitest";
import { startSandbox } from "../../src/run/start-sandbox.ts";
import { cacheKey } from "../../src/scoring/translate/cache.ts";
import { snapshotOf } from "../../src/world/seed.ts";

/** As 0.2.0 made them. */
const KEYS = {
  discord: "eb48792c3a82931802d9340c",
  github: "88fedc7890a90d3a4274437f",
  "google-workspace": "aae4df9709b7ae1eeb0bccd6",
  linear: "2777da747f3028186d6cf5df",
  slack: "5751b5e7c97ef0bce9d52d51",
  stripe: "89252ef03f9f412a0fa4db91",
  supabase: "d911b754fa3394149bf790e3",
};

it("a translation that a release cached is still found, at every built-in twin", async () => {
  const sandbox = await startSandbox({ twins: Object.keys(KEYS), isolation: "proxy" });
  onTestFinished(sandbox.close);
  const views = Object.entries(await sandbox.views());
  const keys = views.map(([twin, collections]) => [twin, cacheKey("It is done", { [twin]: snapshotOf(collections) })]);
  expect(Object.fromEntries(keys)).toEqual(KEYS);
}, 120_000);
