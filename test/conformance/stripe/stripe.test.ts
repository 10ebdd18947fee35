import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import stripe from "../../../src/twins/stripe/index.ts";
import { provenOperations, runConformance } from "../../support/conformance.ts";
import { tempFolder } from "../../support/folders.ts";
import { python, testRoot } from "../../support/programs.ts";

const TYPES = {
  "checkout.session": "Checkout.Session",
  "billing_portal.session": "BillingPortal.Session",
  invoiceitem: "InvoiceItem",
  item: "LineItem",
  line_item: "InvoiceLineItem",
};

/** Has tsc check that each object which the calls were answered with satisfies the SDK's type for it. */
function typeErrorsIn(calls) {
  const objects = calls
    .filter((call) => call.ok && call.via === "rest" && !JSON.stringify([call.query, call.body]).includes("expand"))
    .flatMap(({ response }) => (Array.isArray(response?.data) ? response.data : [response]))
    .filter(
      (object) => object?.object && !object.deleted && !(object.object === "payment_intent" && "invoice" in object),
    );
  const samples = new Map(objects.map((object) => [`${object.object} ${object.status} ${object.type}`, object]));
  const checks = [...samples.values()].map((object) => {
    const type = TYPES[object.object] ?? object.object.replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase());
    const literal = JSON.stringify(object).replace(/_decimal":("[^"]*")/g, '_decimal":Stripe.Decimal.from($1)');
    return `(${literal}) satisfies Stripe.${type};`;
  });
  expect(new Set(objects.map((object) => object.object)).size).toBeGreaterThan(25);

  const folder = tempFolder();
  const sdk = join(testRoot, "node_modules/stripe/esm/stripe.esm.node.d.ts");
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: "nodenext",
    paths: { stripe: [sdk] },
  };
  writeFileSync(join(folder, "replies.mts"), ['import Stripe from "stripe";', ...checks].join("\n"));
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const tsc = join(testRoot, "../node_modules/typescript/bin/tsc");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, "-p", folder], { encoding: "utf8" });
  return status === 0 ? "" : `tsc failed: ${stdout}${stderr}`;
}

it("proves every built operation with stripe-node, and replies in the SDK's types", async () => {
  const calls = await runConformance(stripe, process.execPath, "stripe/all.mjs");
  const { proven, unproven } = await provenOperations(stripe, calls);
  expect(unproven).toEqual([]);
  expect(proven.length).toBeGreaterThanOrEqual(110);
  expect(typeErrorsIn(calls)).toBe("");
}, 180_000);

it("serves stripe-python, sync and async, and traces its forms as nested values", async () => {
  const calls = await runConformance(stripe, python, "stripe/python_sdk.py");
  expect(calls.find((call) => call.operation === "subscriptions.create")?.body).toMatchObject({
    items: [{ price: "price_sh_team", quantity: 2 }],
  });
}, 180_000);
