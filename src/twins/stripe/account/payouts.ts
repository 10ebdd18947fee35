import { z } from "zod";
import type { Account, Payout } from "../entities.ts";
import { invalid } from "../errors.ts";
import { currency, metadata, positive, text } from "./inputs.ts";
import { move } from "./ledger.ts";
import { add, change, DAY, idFor, now } from "./records.ts";

const DAYS_IN_TRANSIT = 2;

export const NewPayout = z.strictObject({
  amount: positive,
  currency,
  description: text,
  statement_descriptor: z.string().max(22).optional(),
  metadata,
  method: z.literal("standard").optional(),
  source_type: z.literal("card").optional(),
});

export function withdrawPayout(
  account: Account,
  source: string,
  { amount, currency }: Pick<Payout, "amount" | "currency">,
): string {
  return move(account, { type: "payout", source, amount: -amount, currency, description: "STRIPE PAYOUT" });
}

export function createPayout(account: Account, input: z.output<typeof NewPayout>): Payout {
  if (input.amount > (account.state.balance.get(input.currency)?.available ?? 0)) {
    throw invalid(
      "You have insufficient funds in your Stripe account for this transfer. Your card balance is too low. You can use the /v1/balance endpoint to view your Stripe balance.",
      { code: "balance_insufficient" },
    );
  }
  const id = idFor(account, "payouts");
  const arrival_date = now(account) + DAYS_IN_TRANSIT * DAY;
  return add(
    account,
    "payouts",
    { ...input, id, arrival_date, balance_transaction: withdrawPayout(account, id, input) },
    "payout.created",
  );
}

export function cancelPayout(account: Account, payout: Payout): Payout {
  const { id: source, amount, currency, status } = payout;
  if (status !== "pending")
    throw invalid(`Payouts can only be canceled while they are pending. This one is ${status}.`);
  const failure_balance_transaction = move(account, { type: "payout_cancel", source, amount, currency });
  return change(account, "payouts", payout, { status: "canceled", failure_balance_transaction }, "payout.canceled");
}
