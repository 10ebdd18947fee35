import { z } from "zod";
import type { Account, Cart, CheckoutSession, PaymentLink, Price } from "../entities.ts";
import { exclusiveParameters, invalid, missingParameter, noSuch } from "../errors.ts";
import { CartLine } from "../rows/shop.ts";
import { couponFor, sharesOf } from "./discounts.ts";
import {
  count,
  currency,
  disabled,
  email,
  flag,
  id,
  metadata,
  methodTypes,
  positive,
  text,
  time,
  url,
} from "./inputs.ts";
import { checkChargeable, sum } from "./money.ts";
import { PriceData, priceToSell } from "./products.ts";
import { add, change, DAY, find, idFor, newId, now } from "./records.ts";

const quantities = {
  quantity: positive,
  adjustable_quantity: z
    .strictObject({ enabled: z.boolean(), minimum: count.optional(), maximum: positive.optional() })
    .optional(),
};
const CartInput = z.array(z.strictObject({ ...quantities, price: id, price_data: PriceData.optional() }));
const passedOn = { description: text, metadata: z.record(z.string(), z.string()).optional() };
const page = {
  metadata,
  allow_promotion_codes: flag,
  automatic_tax: disabled,
  billing_address_collection: id,
  customer_creation: id,
  submit_type: id,
  phone_number_collection: z.strictObject({ enabled: z.boolean() }).optional(),
  payment_intent_data: z.strictObject(passedOn).optional(),
  subscription_data: z.strictObject({ ...passedOn, trial_period_days: positive.optional() }).optional(),
};

export const NewCheckoutSession = z.strictObject({
  ...page,
  mode: z.enum(["payment", "subscription", "setup"]),
  ui_mode: z.enum(["hosted_page", "embedded_page", "elements"]).optional(),
  line_items: CartInput.optional(),
  currency: currency.optional(),
  customer: id,
  customer_email: email,
  client_reference_id: z.string().max(200).optional(),
  success_url: url.optional(),
  cancel_url: url.optional(),
  return_url: url.optional(),
  expires_at: time,
  locale: id,
  allowed_payment_method_types: methodTypes,
  discounts: z
    .array(z.strictObject({ coupon: id, promotion_code: id }))
    .max(1)
    .optional(),
});

const linkSettings = {
  ...page,
  inactive_message: text,
  payment_method_types: methodTypes,
  restrictions: z.strictObject({ completed_sessions: z.strictObject({ limit: positive }) }).nullish(),
  after_completion: z
    .strictObject({
      type: z.string(),
      redirect: z.strictObject({ url }).optional(),
      hosted_confirmation: z.strictObject({ custom_message: z.string() }).optional(),
    })
    .refine(
      ({ type, redirect }) => type !== "redirect" || redirect,
      "Missing required param: after_completion[redirect].",
    )
    .optional(),
};

export const NewPaymentLink = z.strictObject({
  ...linkSettings,
  line_items: CartInput.max(20),
  currency: currency.optional(),
});
export const PaymentLinkChanges = z.strictObject({
  ...linkSettings,
  active: flag,
  line_items: z.array(z.strictObject({ ...quantities, id: z.string(), quantity: positive.optional() })).optional(),
});

type SessionInput = z.output<typeof NewCheckoutSession>;

const SHORTEST_SESSION = 30 * 60;

function fillCart(
  account: Account,
  lines: z.output<typeof CartInput>,
  wanted: string | undefined,
): { cart: Cart; prices: Price[]; currency: string } {
  const prices = lines.map((line, at) => priceToSell(account, line, `line_items[${at}][price]`));
  const currency = wanted ?? prices[0]?.currency ?? "usd";
  if (prices.some((price) => price.currency !== currency))
    throw invalid("All line items must have the same currency.", { param: "line_items" });
  const cart = lines.map((line, at) => CartLine.parse({ ...line, id: newId(account, "li"), price: prices[at]?.id }));
  return { cart, prices, currency };
}

function checkMode(
  { mode, line_items, payment_intent_data, subscription_data }: SessionInput,
  prices: readonly Price[],
): void {
  const recurs = prices.some((price) => price.recurring);
  if (mode !== "setup" && line_items === undefined) throw missingParameter("line_items");
  const unwanted = [
    mode === "setup" && line_items && "line_items",
    mode !== "payment" && payment_intent_data && "payment_intent_data",
    mode !== "subscription" && subscription_data && "subscription_data",
  ].find(Boolean);
  if (unwanted) throw invalid(`You can not pass \`${unwanted}\` in \`${mode}\` mode.`, { param: unwanted });
  if (mode === "payment" && recurs) {
    throw invalid(
      "You specified `payment` mode but passed a recurring price. Either switch to `subscription` mode or use only one-time prices.",
    );
  }
  if (mode === "subscription" && !recurs)
    throw invalid("You must provide at least one recurring price in `subscription` mode when using prices.");
}

export function createCheckoutSession(account: Account, input: SessionInput): CheckoutSession {
  const { mode, customer = null, ui_mode = "hosted_page", expires_at = now(account) + DAY } = input;
  if (customer && input.customer_email) throw exclusiveParameters("customer", "customer_email");
  if (input.allow_promotion_codes && input.discounts) throw exclusiveParameters("allow_promotion_codes", "discounts");
  if (customer) find(account, "customers", customer, "customer");
  const isHosted = ui_mode === "hosted_page";
  const misplaced = (isHosted ? (["return_url"] as const) : (["success_url", "cancel_url"] as const)).find(
    (param) => input[param],
  );
  if (misplaced) throw invalid(`\`${misplaced}\` is not supported with \`ui_mode: ${ui_mode}\`.`, { param: misplaced });
  // A little slack, since the caller read its clock before this one was read.
  if (expires_at < now(account) + SHORTEST_SESSION - 60 || expires_at > now(account) + DAY) {
    throw invalid(
      "The `expires_at` timestamp must be between 30 minutes and 24 hours from Checkout Session creation.",
      { param: "expires_at" },
    );
  }
  const { cart, prices, currency } = fillCart(account, input.line_items ?? [], input.currency);
  checkMode(input, prices);

  const isFree = (price: Price): boolean =>
    price.recurring !== null && input.subscription_data?.trial_period_days !== undefined;
  const lines = prices.map((price, at) => ({
    price: price.id,
    amount: isFree(price) ? 0 : price.unit_amount * (cart[at]?.quantity ?? 1),
  }));
  const subtotal = sum(lines.map((line) => line.amount));
  const [wanted] = input.discounts ?? [];
  const shares = wanted
    ? sharesOf(account.state, couponFor(account, wanted, { customer, currency, subtotal }), lines)
    : [];
  const total = subtotal - sum(shares);
  if (mode === "payment" && total > 0) checkChargeable(total, currency);

  const sessionId = idFor(account, "checkout_sessions");
  return add(account, "checkout_sessions", {
    ...input,
    ...(mode === "setup"
      ? { payment_status: "no_payment_required" }
      : { amount_subtotal: subtotal, amount_total: total }),
    id: sessionId,
    currency,
    expires_at,
    line_items: cart.map((line, at) => ({ ...line, amount_discount: shares[at] })),
    url: isHosted ? `https://checkout.stripe.com/c/pay/${sessionId}` : null,
  });
}

export function expireCheckoutSession(account: Account, session: CheckoutSession): CheckoutSession {
  if (session.status !== "open") {
    throw invalid(
      `Only Checkout Sessions with a status in ["open"] can be expired. This Checkout Session has a status of "${session.status}".`,
    );
  }
  return change(account, "checkout_sessions", session, { status: "expired", url: null }, "checkout.session.expired");
}

export function createPaymentLink(account: Account, input: z.output<typeof NewPaymentLink>): PaymentLink {
  const { cart, currency } = fillCart(account, input.line_items, input.currency);
  const address = `https://buy.stripe.com/test_${account.ids.token("payment link", 18)}`;
  return add(account, "payment_links", { ...input, currency, line_items: cart, url: address }, "payment_link.created");
}

export function updatePaymentLink(
  account: Account,
  link: PaymentLink,
  { line_items: changes = [], ...input }: z.output<typeof PaymentLinkChanges>,
): PaymentLink {
  const unknown = changes.find((one) => !link.line_items.some((line) => line.id === one.id));
  if (unknown) throw noSuch("line item", unknown.id, "line_items");
  const line_items = link.line_items.map((line) => ({ ...line, ...changes.find((one) => one.id === line.id) }));
  return change(account, "payment_links", link, { ...input, line_items }, "payment_link.updated");
}
