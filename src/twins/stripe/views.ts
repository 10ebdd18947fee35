import { type Collections, collectionsOver } from "../../world/collection.ts";
import type { Kind, Rows, StripeState, StripeTables } from "./entities.ts";
import { creditNoteTypeOf } from "./objects/billing.ts";
import { isRefunded } from "./objects/payments.ts";
import { buyerEmailOf, priceTypeOf } from "./objects/shop.ts";

const collection = collectionsOver<StripeTables>();

type Value = NonNullable<unknown> | null;

interface ViewOptions<Row, Field extends string> {
  nouns?: string[];
  /** Fields that the row does not hold as they are shown. */
  derived?: Record<Field, (row: Row, state: StripeState) => Value>;
}

/** A view of one table: its id and creation time, the named fields as they are, and the derived ones. */
function view<K extends Kind, Field extends string = never>(
  kind: K,
  own: (keyof Rows[K] & string)[],
  { nouns, derived }: ViewOptions<Rows[K], Field> = {},
): Collections<StripeTables>[string] {
  const held: (keyof Rows[K] & string)[] = ["id", ...own, "created"];
  const computed = Object.entries<(row: Rows[K], state: StripeState) => Value>(derived ?? {});
  const show = (row: Rows[K], state: StripeState): Record<string, unknown> =>
    Object.fromEntries([
      ...held.map((field) => [field, row[field]]),
      ...computed.map(([field, compute]) => [field, compute(row, state)]),
    ]);
  const fields = [...held, ...computed.map(([field]) => field)];
  return { fields, nouns, tombstone: fields.includes("deleted") ? "deleted" : undefined, from: { [kind]: show } };
}

function customer_email({ customer }: { customer: string | null }, state: StripeState): string | null {
  return state.customers.get(customer ?? "")?.email ?? null;
}

const ofCharge = {
  customer: ({ charge }: { charge: string }, state: StripeState) => state.charges.require(charge).customer,
  customer_email: ({ charge }: { charge: string }, state: StripeState) =>
    customer_email(state.charges.require(charge), state),
};

function productNameOf(price: string, state: StripeState): string {
  return state.products.require(state.prices.require(price).product).name;
}

const MONEY = ["amount", "currency", "status"] as const;

export const collections: Collections<StripeTables> = {
  customers: view(
    "customers",
    [
      "email",
      "name",
      "phone",
      "description",
      "balance",
      "delinquent",
      "metadata",
      "address",
      "shipping",
      "tax_exempt",
      "preferred_locales",
      "deleted",
    ],
    {
      derived: {
        default_payment_method: (row) => row.invoice_settings.default_payment_method ?? row.default_source,
        coupon: (row, state) => state.discounts.get(row.discount ?? "")?.coupon ?? null,
      },
    },
  ),
  products: view("products", ["name", "description", "active", "default_price", "metadata", "deleted"]),
  prices: view("prices", ["product", "unit_amount", "currency", "active", "nickname", "lookup_key", "metadata"], {
    derived: {
      product_name: (row, state) => productNameOf(row.id, state),
      type: priceTypeOf,
      interval: (row) => row.recurring?.interval ?? null,
      interval_count: (row) => row.recurring?.interval_count ?? null,
    },
  }),
  payment_intents: view(
    "payment_intents",
    [
      ...MONEY,
      "customer",
      "description",
      "amount_received",
      "capture_method",
      "payment_method",
      "receipt_email",
      "cancellation_reason",
      "invoice",
      "metadata",
    ],
    {
      nouns: ["payment intent", "payment"],
      derived: {
        customer_email,
        charge: (row) => row.latest_charge,
        amount_refunded: (row, state) => state.charges.get(row.latest_charge ?? "")?.amount_refunded ?? 0,
      },
    },
  ),
  charges: view(
    "charges",
    [
      ...MONEY,
      "customer",
      "description",
      "amount_captured",
      "amount_refunded",
      "captured",
      "disputed",
      "failure_code",
      "payment_intent",
      "invoice",
      "receipt_email",
      "metadata",
    ],
    {
      derived: {
        customer_email,
        paid: (row) => row.status === "succeeded",
        refunded: isRefunded,
        fraud_report: (row) => row.fraud_details.user_report ?? null,
      },
    },
  ),
  refunds: view("refunds", [...MONEY, "reason", "payment_intent", "charge", "metadata"], { derived: ofCharge }),
  disputes: view("disputes", [...MONEY, "reason", "charge", "payment_intent", "evidence", "metadata"], {
    nouns: ["chargeback"],
    derived: { ...ofCharge, submitted: (row) => row.evidence_details.submission_count > 0 },
  }),
  invoices: view(
    "invoices",
    [
      "number",
      "status",
      "customer",
      "currency",
      "amount_due",
      "amount_paid",
      "subtotal",
      "total",
      "subscription",
      "description",
      "collection_method",
      "due_date",
      "auto_advance",
      "paid_out_of_band",
      "sent",
      "metadata",
      "deleted",
    ],
    {
      derived: { customer_email, line_count: (row) => row.lines.length },
    },
  ),
  invoice_items: view(
    "invoice_items",
    [
      "customer",
      "amount",
      "currency",
      "quantity",
      "price",
      "description",
      "invoice",
      "proration",
      "metadata",
      "deleted",
    ],
    {
      nouns: ["invoice item", "line item"],
      derived: { customer_email },
    },
  ),
  credit_notes: view(
    "credit_notes",
    [...MONEY, "number", "customer", "invoice", "reason", "memo", "refund", "metadata"],
    {
      nouns: ["credit note"],
      derived: { customer_email, type: creditNoteTypeOf },
    },
  ),
  subscriptions: view(
    "subscriptions",
    [
      "customer",
      "status",
      "currency",
      "cancel_at_period_end",
      "cancel_at",
      "current_period_end",
      "trial_end",
      "collection_method",
      "default_payment_method",
      "description",
      "cancellation_details",
      "metadata",
    ],
    {
      derived: {
        customer_email,
        canceled: (row) => row.status === "canceled",
        collection_paused: (row) => row.pause_collection !== null,
        price_ids: (row) => row.items.map((item) => item.price),
        plans: (row, state) => row.items.map((item) => productNameOf(item.price, state)),
        quantity: (row) => row.items.reduce((sum, item) => sum + item.quantity, 0),
        amount: (row, state) =>
          row.items.reduce((sum, item) => sum + state.prices.require(item.price).unit_amount * item.quantity, 0),
        coupons: (row, state) => row.discounts.map((id) => state.discounts.require(id).coupon),
      },
    },
  ),
  checkout_sessions: view(
    "checkout_sessions",
    [
      "mode",
      "status",
      "payment_status",
      "amount_total",
      "currency",
      "customer",
      "url",
      "success_url",
      "client_reference_id",
      "metadata",
    ],
    {
      nouns: ["checkout session", "session"],
      derived: { customer_email: buyerEmailOf, price_ids: (row) => row.line_items.map((line) => line.price) },
    },
  ),
  portal_sessions: view("portal_sessions", ["customer", "return_url"], {
    nouns: ["portal session"],
    derived: { customer_email },
  }),
  payment_methods: view("payment_methods", ["type", "customer", "billing_details", "metadata"], {
    nouns: ["payment method", "card"],
    derived: {
      customer_email,
      brand: (row) => row.card.brand,
      last4: (row) => row.card.last4,
      exp_month: (row) => row.card.exp_month,
      exp_year: (row) => row.card.exp_year,
      attached: (row) => row.customer !== null,
    },
  }),
  setup_intents: view("setup_intents", ["status", "customer", "payment_method", "description", "metadata"], {
    nouns: ["setup intent"],
    derived: { customer_email },
  }),
  coupons: view("coupons", [
    "name",
    "percent_off",
    "amount_off",
    "currency",
    "duration",
    "duration_in_months",
    "max_redemptions",
    "redeem_by",
    "valid",
    "metadata",
    "deleted",
  ]),
  promotion_codes: view(
    "promotion_codes",
    ["code", "coupon", "active", "customer", "expires_at", "max_redemptions", "metadata"],
    { nouns: ["promotion code", "promo code"] },
  ),
  payment_links: view("payment_links", ["url", "active", "metadata"], {
    nouns: ["payment link"],
    derived: {
      price_ids: (row) => row.line_items.map((line) => line.price),
      quantities: (row) => row.line_items.map((line) => line.quantity),
    },
  }),
  payouts: view("payouts", [...MONEY, "description", "metadata"]),
  events: view("events", ["type"], { derived: { object_id: (row) => row.data.object.id ?? null } }),
  balance_transactions: view("balance_transactions", [...MONEY, "fee", "type", "source"], {
    nouns: ["balance transaction", "payout"],
    derived: {
      net: (row) => row.amount - row.fee,
      // "A payout was updated" is about this collection, and must see a cancellation.
      payout: (row, state) => {
        const payout = row.type === "payout" ? state.payouts.get(row.source ?? "") : undefined;
        return payout === undefined ? null : { status: payout.status, metadata: payout.metadata };
      },
    },
  }),
  customer_balance_transactions: view(
    "customer_balance_transactions",
    ["customer", "amount", "currency", "type", "ending_balance", "description", "metadata"],
    {
      nouns: ["customer balance transaction"],
      derived: { customer_email },
    },
  ),
  balance: collection({
    key: "currency",
    fields: ["currency", "available", "pending"],
    from: { balance: (row) => row },
  }),
};
