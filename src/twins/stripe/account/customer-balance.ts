import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import type { Account, Rows } from "../entities.ts";
import { currency, metadata, text } from "./inputs.ts";
import { add, type Changes, change } from "./records.ts";

export const NewAdjustment = z.strictObject({ amount: z.int(), currency, description: text, metadata });

type Adjustment = Changes<"customer_balance_transactions"> & { amount: number; currency: string };

/** A negative amount is credit. */
export function adjustBalance(
  account: Account,
  customerId: string,
  adjustment: Adjustment,
): Rows["customer_balance_transactions"] {
  const customer = account.state.customers.require(customerId);
  const { currency } = adjustment;
  if ((customer.currency ?? currency) !== currency) throw gap("a customer's balance in a second currency");
  const balance = customer.balance + adjustment.amount;
  change(account, "customers", customer, { balance, currency }, "customer.updated");
  return add(account, "customer_balance_transactions", {
    ...adjustment,
    customer: customerId,
    ending_balance: balance,
  });
}
