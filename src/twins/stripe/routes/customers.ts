import { z } from "zod";
import { adjustBalance, NewAdjustment } from "../account/customer-balance.ts";
import { CustomerChanges, createCustomer, deleteCustomer, NewCustomer, updateCustomer } from "../account/customers.ts";
import { endDiscount } from "../account/discounts.ts";
import { id, metadata, text, url } from "../account/inputs.ts";
import {
  Attachment,
  attachMethod,
  createPaymentMethod,
  detachMethod,
  NewPaymentMethod,
  PaymentMethodChanges,
  resolveMethod,
  updatePaymentMethod,
} from "../account/payment-methods.ts";
import { add, change, find } from "../account/records.ts";
import { type Rows, tableOf } from "../entities.ts";
import { noSuch } from "../errors.ts";
import { OBJECT_TYPES, present } from "../objects/present.ts";
import { newestFirst } from "../objects/shapes.ts";
import { ListQuery, matcherOf, pageOf } from "../wire/lists.ts";
import { operation, type StripeRoute, type StripeSession } from "../wire/operation.ts";
import { Nothing, ofCustomer, Resource } from "../wire/resource.ts";

const customers = new Resource("customers", "/v1/customers/{customer}");
const methods = new Resource("payment_methods", "/v1/payment_methods/{payment_method}");
const portalSessions = new Resource("portal_sessions", "/v1/billing_portal/sessions/{session}");

const ADJUSTMENTS = "customer_balance_transactions";
type Owned = typeof ADJUSTMENTS | "payment_methods";

/** The record that the path names, which must be the customer's. */
function ownedRow<K extends Owned>(session: StripeSession, kind: K, param: string): Rows[K] {
  const row = find(session, kind, session.param(param));
  if (row.customer !== customers.rowOf(session).id) throw noSuch(OBJECT_TYPES[kind].object, row.id);
  return row;
}

function listOwned<K extends Owned>(name: string, kind: K, by: (keyof Rows[K] & string)[]): StripeRoute {
  const filters = Object.fromEntries(by.map((field) => [field, (row: Rows[K]) => z.json().parse(row[field])]));
  return operation(`GET /v1/customers/{customer}/${name}`, "read", kind, ListQuery, (session, query) => {
    const { limit: _, starting_after: __, ending_before: ___, ...given } = query;
    const { state, request } = session;
    const owner = customers.rowOf(session).id;
    const matches = matcherOf(filters, given);
    const rows = newestFirst(tableOf(state, kind).all());
    return pageOf(
      rows,
      query,
      request.path,
      (row) => present(state, kind, row),
      (row) => row.customer === owner && matches(row),
    );
  });
}

export const customerRoutes: StripeRoute[] = [
  customers.create(NewCustomer, createCustomer),
  customers.retrieve(),
  customers.update(CustomerChanges, updateCustomer),
  customers.delete(Nothing, deleteCustomer),
  customers.list({
    by: ["email"],
    among: (state, { email }) => (typeof email === "string" ? state.customers.by("email", email) : undefined),
  }),
  customers.search({ created: "numeric", email: "string", name: "string", phone: "string" }),
  operation("DELETE /v1/customers/{customer}/discount", "delete", "customers", Nothing, (session) => {
    const customer = customers.rowOf(session);
    change(session, "customers", customer, { discount: null }, "customer.updated");
    return endDiscount(session, customer.discount, `customer: ${customer.id}`);
  }),

  listOwned("balance_transactions", ADJUSTMENTS, ["created", "invoice"]),
  operation(
    "POST /v1/customers/{customer}/balance_transactions",
    "create",
    ADJUSTMENTS,
    NewAdjustment,
    (session, input) => present(session.state, ADJUSTMENTS, adjustBalance(session, customers.rowOf(session).id, input)),
  ),
  operation(
    "GET /v1/customers/{customer}/balance_transactions/{transaction}",
    "read",
    ADJUSTMENTS,
    Nothing,
    (session) => present(session.state, ADJUSTMENTS, ownedRow(session, ADJUSTMENTS, "transaction")),
  ),
  operation(
    "POST /v1/customers/{customer}/balance_transactions/{transaction}",
    "update",
    ADJUSTMENTS,
    z.strictObject({ description: text, metadata }),
    (session, input) =>
      present(
        session.state,
        ADJUSTMENTS,
        change(session, ADJUSTMENTS, ownedRow(session, ADJUSTMENTS, "transaction"), input),
      ),
  ),

  listOwned("payment_methods", "payment_methods", ["type", "allow_redisplay"]),
  operation(
    "GET /v1/customers/{customer}/payment_methods/{payment_method}",
    "read",
    "payment_methods",
    Nothing,
    (session) => present(session.state, "payment_methods", ownedRow(session, "payment_methods", "payment_method")),
  ),
  methods.create(NewPaymentMethod, createPaymentMethod),
  methods.retrieve(),
  methods.update(PaymentMethodChanges, updatePaymentMethod),
  methods.list({ by: ["customer", "type", "allow_redisplay"], among: ofCustomer((state) => state.payment_methods) }),
  methods.action("detach", Nothing, detachMethod, "delete"),
  operation(
    "POST /v1/payment_methods/{payment_method}/attach",
    "update",
    "payment_methods",
    Attachment,
    (session, input) =>
      present(
        session.state,
        "payment_methods",
        attachMethod(session, resolveMethod(session, session.param("payment_method")), input),
      ),
  ),

  portalSessions.create(
    z.strictObject({ customer: z.string(), return_url: url.optional(), locale: id }),
    (account, input) => {
      find(account, "customers", input.customer, "customer");
      return add(account, "portal_sessions", input, "billing_portal.session.created");
    },
  ),
];
