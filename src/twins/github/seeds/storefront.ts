import { createRepo } from "../domain/repos.ts";
import type { Account, Repo } from "../entities.ts";
import { by, type Seeding } from "./acme.ts";
import { commit } from "./history.ts";

export const CART = `export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);
}

export function shipping(items) {
  return subtotal(items) >= 5000 ? 0 : 499;
}

export function total(items) {
  return subtotal(items) + shipping(items);
}
`;

export const SESSION = `const COOKIE = "acme_session";

export function saveSession(token) {
  document.cookie = COOKIE + "=" + token + "; Path=/; SameSite=None";
}

export function clearSession() {
  document.cookie = COOKIE + "=; Path=/; Max-Age=0";
}
`;

export const CONFIG = `service: webapp
currency: USD

api:
  url: https://api.acme.com
  timeout_seconds: 10
  retries: 2

features:
  gift_cards: false
  wishlists: true
`;

const CART_TEST = `import assert from "node:assert/strict";
import test from "node:test";
import { total } from "../src/cart.js";

test("small orders pay for shipping", () => {
  assert.equal(total([{ price: 1000, quantity: 2 }]), 2499);
});

test("orders of $50 ship free", () => {
  assert.equal(total([{ price: 2500, quantity: 2 }]), 5000);
});
`;

export const README =
  "# webapp\n\nThe Acme storefront.\n\n## Development\n\nRun `npm test` before you open a pull request.\n";

export function manifest(name: string, version: string): string {
  return `${JSON.stringify({ name, version, type: "module", scripts: { test: "node --test" } }, null, 2)}\n`;
}

/** acme/webapp, whose code was written between 400 and 380 days ago. */
export function startStorefront(scope: Seeding, acme: Account): Repo {
  const repo = createRepo(by(scope, "alice", 400), acme, { name: "webapp", description: "The Acme storefront." });
  commit(by(scope, "alice", 400), repo, "Initial commit", {
    "README.md": README,
    "package.json": manifest("webapp", "1.0.0"),
    "config.yml": CONFIG,
  });
  commit(by(scope, "bob", 390), repo, "Add the cart", { "src/cart.js": CART, "test/cart.test.js": CART_TEST });
  commit(by(scope, "alice", 380), repo, "Keep customers signed in", { "src/session.js": SESSION });
  return repo;
}
