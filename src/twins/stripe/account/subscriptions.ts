import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import type { Account, Item, Subscription } from "../entities.ts";
import { exclusiveParameters, invalid } from "../errors.ts";
import { present } from "../objects/present.ts";
import { addIntervals, checkFuture } from "./calendar.ts";
import { cancellationDetails } from "./cancellation.ts";
import { applyDiscounts, discounts, type Purchase } from "./discounts.ts";
import { count, currency, disabled, flag, id, metadata, text, time } from "./inputs.ts";
import { createInvoiceItem } from "./invoice-items.ts";
import { checkTerms, collectionTerms } from "./invoices.ts";
import { sum } from "./money.ts";
import { checkOwned } from "./payment-methods.ts";
import { PriceData } from "./products.ts";
import { intervalOf, prorate, repriced } from "./proration.ts";
import { type Changes, change, DAY, draft, emit, find, now } from "./records.ts";
import { bill, inPeriodFrom, paymentBehavior, storeProrations } from "./subscription-billing.ts";
import {
  changedItems,
  itemDetails,
  PlanChanges,
  planChanges,
  prorationChoices,
  trialEnd,
} from "./subscription-items.ts";

const settings = {
  ...collectionTerms,
  add_invoice_items: z
    .array(z.strictObject({ price: id, price_data: PriceData.optional(), quantity: count.optional(), metadata }))
    .optional(),
  automatic_tax: disabled,
  cancel_at: z.union([z.int(), z.enum(["min_period_end", "max_period_end"])]).nullish(),
  cancel_at_period_end: flag,
  description: text,
  discounts,
  metadata,
  off_session: flag,
  payment_behavior: paymentBehavior,
  payment_settings: z
    .strictObject({
      save_default_payment_method: z.enum(["off", "on_subscription"]).optional(),
      payment_method_types: z.array(z.literal("card")).optional(),
    })
    .optional(),
  trial_settings: z.json().optional(),
};

export const NewSubscription = z.strictObject({
  ...settings,
  customer: z.string(),
  items: z.array(z.strictObject(itemDetails)),
  currency: currency.optional(),
  billing_cycle_anchor: time,
  billing_mode: z.strictObject({ type: z.literal("flexible") }).optional(),
  proration_behavior: prorationChoices.proration_behavior,
  trial_end: trialEnd,
  trial_from_plan: flag,
  trial_period_days: count.max(730).optional(),
});

export const SubscriptionChanges = PlanChanges.extend({
  ...settings,
  cancellation_details: cancellationDetails,
  pause_collection: z.strictObject({ behavior: z.string(), resumes_at: time }).nullish(),
});

export const Resumption = z.strictObject({
  billing_cycle_anchor: z.strictObject({ type: z.literal("now") }).optional(),
  proration_behavior: prorationChoices.proration_behavior,
});

type Start = z.output<typeof NewSubscription>;
type Update = z.output<typeof SubscriptionChanges>;
type Settings = Pick<Update, keyof typeof settings | "proration_behavior">;

const UPDATABLE: Partial<Record<Subscription["status"], string[]>> = {
  canceled: ["metadata", "cancellation_details"],
  incomplete_expired: ["metadata", "cancellation_details"],
  incomplete: ["metadata", "default_payment_method", "description", "payment_settings"],
};

function scheduledEnd(account: Account, subscription: Subscription, input: Settings): Changes<"subscriptions"> {
  const { cancel_at: wanted, cancel_at_period_end: atPeriodEnd } = input;
  const { current_period_end: end, cancellation_details: details } = subscription;
  if (wanted && atPeriodEnd) throw exclusiveParameters("cancel_at", "cancel_at_period_end");
  if (wanted === undefined && atPeriodEnd === undefined)
    return subscription.cancel_at_period_end ? { cancel_at: end } : {};
  const cancel_at = atPeriodEnd || typeof wanted === "string" ? end : (wanted ?? null);
  if (typeof wanted === "number") checkFuture(account, wanted, "cancel_at");
  if (
    cancel_at !== null &&
    cancel_at < end &&
    input.proration_behavior !== "none" &&
    subscription.status !== "trialing"
  ) {
    throw gap("prorating a cancellation that is scheduled within the current period");
  }
  const cancellation_details = { ...details, reason: cancel_at === null ? null : "cancellation_requested" };
  return {
    cancel_at,
    cancel_at_period_end: atPeriodEnd ?? false,
    canceled_at: cancel_at && now(account),
    cancellation_details,
  };
}

function purchaseOf({ state }: Account, { id: subscription, customer, currency, items }: Subscription): Purchase {
  const subtotal = sum(items.map((item) => state.prices.require(item.price).unit_amount * item.quantity));
  return { subscription, customer, currency, subtotal };
}

/** Checks what creating and updating have in common, and stores it. */
function applySettings(account: Account, subscription: Subscription, input: Settings, event?: string): Subscription {
  const { id: subscriptionId, customer } = subscription;
  const {
    collection_method = subscription.collection_method,
    default_payment_method,
    description,
    metadata,
    trial_settings,
  } = input;
  const days_until_due =
    input.days_until_due ?? (collection_method === "send_invoice" ? subscription.days_until_due : null);
  checkTerms(account.state.customers.require(customer), collection_method, days_until_due !== null);
  checkOwned(account, default_payment_method, customer, "default_payment_method");
  for (const { price, ...item } of input.add_invoice_items ?? []) {
    createInvoiceItem(account, {
      ...item,
      pricing: price ? { price } : undefined,
      customer,
      subscription: subscriptionId,
    });
  }
  const given = {
    collection_method,
    days_until_due,
    default_payment_method,
    description,
    trial_settings,
    ...input.payment_settings,
  };
  const stored = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  return change(
    account,
    "subscriptions",
    subscription,
    { ...subscription, ...stored, metadata, ...scheduledEnd(account, subscription, input) },
    event,
  );
}

function trialEndOf(account: Account, input: Start, items: readonly Item[]): number | null {
  if (input.trial_end !== undefined && input.trial_period_days !== undefined)
    throw exclusiveParameters("trial_end", "trial_period_days");
  if (typeof input.trial_end === "number") {
    checkFuture(account, input.trial_end, "trial_end");
    return input.trial_end;
  }
  const ofPrice = account.state.prices.get(items[0]?.price ?? "")?.recurring?.trial_period_days;
  const days = input.trial_period_days ?? (input.trial_from_plan ? ofPrice : null);
  return days ? now(account) + days * DAY : null;
}

/** A subscription in its first period, not yet stored. */
export function draftSubscription(account: Account, input: Start): Subscription {
  const { state } = account;
  const today = now(account);
  const customer = find(account, "customers", input.customer, "customer").id;
  const items = changedItems(account, [], input.items, input.currency);
  const trial_end = trialEndOf(account, input, items);
  const { billing_cycle_anchor = trial_end ?? today } = input;
  if (trial_end !== null && billing_cycle_anchor !== trial_end)
    throw gap("a billing cycle anchor together with a trial");
  if (
    trial_end === null &&
    (billing_cycle_anchor < today || billing_cycle_anchor > addIntervals(today, intervalOf(state, items), 1))
  ) {
    throw invalid("billing_cycle_anchor must lie between now and the next natural billing date.", {
      param: "billing_cycle_anchor",
    });
  }
  const { currency } = state.prices.require(items[0]?.price ?? "");
  const status = input.collection_method === "send_invoice" ? "active" : "incomplete";
  const times = {
    billing_cycle_anchor,
    trial_end,
    trial_start: trial_end && today,
    current_period_start: today,
    current_period_end: today,
  };
  return inPeriodFrom(account, draft(account, "subscriptions", { ...times, customer, currency, items, status }), today);
}

export function createSubscription(account: Account, input: Start): Subscription {
  const { state } = account;
  if (input.payment_behavior === "pending_if_incomplete") {
    throw invalid("pending_if_incomplete is not supported when creating a subscription.", {
      param: "payment_behavior",
    });
  }
  const drafted = state.subscriptions.put(draftSubscription(account, input));
  const applied = applyDiscounts(account, input.discounts, purchaseOf(account, drafted)) ?? [];
  let subscription = applySettings(account, { ...drafted, discounts: applied }, input);
  const isPartial = subscription.trial_end === null && subscription.billing_cycle_anchor > subscription.created;
  if (isPartial && input.proration_behavior === "none") {
    subscription = change(account, "subscriptions", subscription, { status: "active" });
  } else {
    if (isPartial) {
      const partial = change(account, "subscriptions", subscription, {
        items: repriced(account, subscription, now(account)),
      });
      storeProrations(
        account,
        partial.items.flatMap((item) => prorate(account, partial, item, now(account), "Remaining")),
      );
      subscription = partial;
    }
    subscription = bill(account, subscription, "subscription_create", !isPartial, input.payment_behavior);
  }
  emit(account, "customer.subscription.created", present(state, "subscriptions", subscription));
  return subscription;
}

export function updateSubscription(account: Account, before: Subscription, input: Update): Subscription {
  const allowed = UPDATABLE[before.status];
  const param = Object.keys(input).find((name) => allowed?.includes(name) === false);
  if (param)
    throw invalid(`A subscription that is ${before.status} can only update its ${allowed?.join(", ")}.`, { param });
  if (typeof input.trial_end === "number") checkFuture(account, input.trial_end, "trial_end");
  checkFuture(account, input.pause_collection?.resumes_at, "pause_collection[resumes_at]");

  const applied = applyDiscounts(account, input.discounts, purchaseOf(account, before)) ?? before.discounts;
  const {
    subscription: planned,
    prorations,
    restarts,
  } = planChanges(account, { ...before, discounts: applied }, input);
  storeProrations(account, prorations);
  const cancellation_details = { ...before.cancellation_details, ...input.cancellation_details };
  const pause_collection =
    input.pause_collection === undefined
      ? before.pause_collection
      : input.pause_collection && { resumes_at: null, ...input.pause_collection };
  const updated = applySettings(
    account,
    { ...planned, cancellation_details, pause_collection },
    input,
    "customer.subscription.updated",
  );
  const billsNow = restarts || (input.proration_behavior === "always_invoice" && prorations.length > 0);
  return billsNow ? bill(account, updated, "subscription_update", restarts, input.payment_behavior) : updated;
}

/** For a subscription whose trial ended without a card. It becomes active once the new period is paid. */
export function resumeSubscription(account: Account, subscription: Subscription): Subscription {
  if (subscription.status !== "paused") {
    throw invalid(
      "You can only resume a subscription if it is `paused`. To resume collecting payments, unset pause_collection.",
    );
  }
  const restarted = inPeriodFrom(account, { ...subscription, billing_cycle_anchor: now(account) }, now(account));
  return bill(
    account,
    change(account, "subscriptions", subscription, restarted, "customer.subscription.resumed"),
    "subscription_update",
    true,
  );
}
