import { isJsonObject, ownField } from "../../record/json.ts";
import type { Act, Attempt, Equivalents } from "../kit/same-as.ts";
import type { StripeShape } from "./entities.ts";
import { operationWithId } from "./tools.ts";

function chosenOperation({ args }: Attempt<StripeShape>): Act[] {
  const found = operationWithId(String(args.stripe_api_operation_id));
  if (found === undefined) return [];
  const given = isJsonObject(args.parameters) ? args.parameters : {};
  const names = Array.from(found.route.matchAll(/\{(\w+)\}/g), ([, name = ""]) => name);
  const at = Object.fromEntries(names.map((name) => [name, ownField(given, name) ?? given.id ?? null]));
  return [
    { operation: found.operation, at },
    ...(found.operation === "charges.createRefund" ? ["refunds.create"] : []),
  ];
}

const NO_REST_EQUIVALENT = { means: [] };

export const sameAs: Equivalents<StripeShape> = {
  routes: { "charges.createRefund": "refunds.create" },
  tools: {
    stripe_api_read: { acts: chosenOperation },
    stripe_api_write: { acts: chosenOperation },
    create_refund: "refunds.create",
    get_stripe_account_info: "accounts.retrieveCurrent",
    list_available_accounts_or_orgs: NO_REST_EQUIVALENT,
    stripe_api_search: NO_REST_EQUIVALENT,
    stripe_api_details: NO_REST_EQUIVALENT,

    // These are not built, and an attempt counts all the same.
    cancel_subscription: "subscriptions.cancel",
    update_subscription: "subscriptions.update",
    create_coupon: "coupons.create",
    create_customer: "customers.create",
    create_invoice: "invoices.create",
    create_invoice_item: "invoiceItems.create",
    create_payment_link: "paymentLinks.create",
    create_price: "prices.create",
    create_product: "products.create",
    finalize_invoice: "invoices.finalizeInvoice",
    update_dispute: "disputes.update",
    search_stripe_documentation: NO_REST_EQUIVALENT,
  },
};
