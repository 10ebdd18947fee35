import type { z } from "zod";
import * as billing from "./billing.ts";
import * as payments from "./payments.ts";
import * as shop from "./shop.ts";

const schemas = {
  customers: payments.CustomerRow,
  products: shop.ProductRow,
  prices: shop.PriceRow,
  coupons: shop.CouponRow,
  promotion_codes: shop.PromotionCodeRow,
  discounts: shop.DiscountRow,
  payment_methods: payments.PaymentMethodRow,
  setup_intents: payments.SetupIntentRow,
  payment_intents: payments.PaymentIntentRow,
  charges: payments.ChargeRow,
  refunds: payments.RefundRow,
  disputes: payments.DisputeRow,
  subscriptions: billing.SubscriptionRow,
  invoice_items: billing.InvoiceItemRow,
  invoices: billing.InvoiceRow,
  invoice_payments: billing.InvoicePaymentRow,
  credit_notes: billing.CreditNoteRow,
  customer_balance_transactions: payments.CustomerBalanceTransactionRow,
  checkout_sessions: shop.CheckoutSessionRow,
  payment_links: shop.PaymentLinkRow,
  portal_sessions: shop.PortalSessionRow,
  payouts: payments.PayoutRow,
  balance_transactions: payments.BalanceTransactionRow,
  events: payments.EventRow,
};

/** A table whose rows are objects of Stripe's API. */
export type Kind = keyof typeof schemas;
export type Rows = { [K in Kind]: z.output<(typeof schemas)[K]> };
/** Rows before their defaults are filled in. */
export type Drafts = { [K in Kind]: z.input<(typeof schemas)[K]> };

/** Each gives a row its type and its defaults, and checks it where it comes from a seed file. */
export const SCHEMAS: { [K in Kind]: z.ZodType<Rows[K]> } = schemas;

export function columnsOf<K extends Kind>(kind: K): (keyof Rows[K] & string)[] {
  return Object.keys(schemas[kind].shape) as (keyof Rows[K] & string)[];
}
