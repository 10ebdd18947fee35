import { z } from "zod";
import type { Account, Customer } from "../entities.ts";
import { cancelSubscription } from "./cancellation.ts";
import { adjustBalance } from "./customer-balance.ts";
import { address, email, id, metadata, positive, shipping, text } from "./inputs.ts";
import { attachMethod, cardFromToken, checkOwned, resolveMethod } from "./payment-methods.ts";
import { add, change } from "./records.ts";

const details = {
  email,
  name: text,
  phone: text,
  description: text,
  address,
  shipping,
  metadata,
  balance: z.int().optional(),
  source: id,
  invoice_prefix: z
    .string()
    .refine(
      (prefix) => /^[A-Z0-9]{1,12}$/.test(prefix),
      "The invoice prefix must be up to 12 uppercase letters or numbers.",
    )
    .optional(),
  next_invoice_sequence: positive.optional(),
  invoice_settings: z
    .strictObject({ default_payment_method: text, footer: text, custom_fields: z.json().optional() })
    .optional(),
  preferred_locales: z.array(z.string()).optional(),
  tax_exempt: z.enum(["none", "exempt", "reverse"]).optional(),
};

export const NewCustomer = z.strictObject({ ...details, payment_method: id });
export const CustomerChanges = z.strictObject({ ...details, default_source: id });

type Billing = Pick<z.output<typeof CustomerChanges>, "balance" | "source" | "invoice_settings" | "default_source">;

function setBilling(account: Account, customer: Customer, input: Billing, type: string): Customer {
  const { balance = customer.balance, source, invoice_settings: settings } = input;
  if (balance !== customer.balance) {
    adjustBalance(account, customer.id, {
      amount: balance - customer.balance,
      currency: customer.currency ?? "usd",
      type,
    });
  }
  checkOwned(account, settings?.default_payment_method, customer.id, "invoice_settings[default_payment_method]");
  checkOwned(account, input.default_source, customer.id, "default_source");
  const card = source ? attachMethod(account, cardFromToken(account, source), { customer: customer.id }) : undefined;
  const invoice_settings = { ...customer.invoice_settings, ...settings };
  return change(
    account,
    "customers",
    customer,
    { invoice_settings, default_source: card?.id ?? input.default_source },
    "customer.updated",
  );
}

export function createCustomer(account: Account, input: z.output<typeof NewCustomer>): Customer {
  const { balance, source, invoice_settings: given, payment_method, ...fields } = input;
  const invoice_prefix = fields.invoice_prefix ?? account.ids.hex("invoice prefix", 8).toUpperCase();
  const customer = add(account, "customers", { ...fields, invoice_prefix }, "customer.created");
  const invoice_settings = { ...given };
  if (payment_method) {
    const method = attachMethod(account, resolveMethod(account, payment_method, "payment_method"), {
      customer: customer.id,
    });
    // A test id names one new card, however often the request has it.
    if (given?.default_payment_method === payment_method) invoice_settings.default_payment_method = method.id;
  }
  return setBilling(account, customer, { balance, source, invoice_settings }, "initial");
}

export function updateCustomer(
  account: Account,
  customer: Customer,
  input: z.output<typeof CustomerChanges>,
): Customer {
  const { balance: _, invoice_settings: __, ...fields } = input;
  const updated = setBilling(
    account,
    change(account, "customers", customer, fields, "customer.updated"),
    input,
    "adjustment",
  );
  for (const invoice of account.state.invoices.by("customer", customer.id)) {
    if (invoice.status === "draft")
      change(account, "invoices", invoice, { customer_email: updated.email, customer_name: updated.name });
  }
  return updated;
}

/** Also ends the customer's subscriptions and forgets their cards. */
export function deleteCustomer(account: Account, customer: Customer): Customer {
  const { state } = account;
  for (const subscription of state.subscriptions.by("customer", customer.id)) {
    if (subscription.ended_at === null) cancelSubscription(account, subscription, {});
  }
  for (const method of state.payment_methods.by("customer", customer.id)) {
    change(account, "payment_methods", method, { customer: null, spent: true }, "payment_method.detached");
  }
  return change(account, "customers", customer, { deleted: true }, "customer.deleted");
}
