import { z } from "zod";
import type { Account, SetupIntent } from "../entities.ts";
import { cardError, invalid } from "../errors.ts";
import { present } from "../objects/present.ts";
import { flag, id } from "./inputs.ts";
import {
  automaticMethods,
  checkOnlyWithConfirm,
  checkStatus,
  confirmation,
  intentDetails,
  WAITING,
  withPayer,
} from "./intents.ts";
import { attachMethod, usableMethod } from "./payment-methods.ts";
import { add, change } from "./records.ts";
import { testCard } from "./test-cards.ts";

export const NewSetupIntent = z.strictObject({
  ...intentDetails,
  ...confirmation,
  confirm: flag,
  usage: id,
  automatic_payment_methods: automaticMethods,
});
export const SetupIntentChanges = z.strictObject(intentDetails);
export const SetupConfirmation = z.strictObject(confirmation);

export function createSetupIntent(account: Account, input: z.output<typeof NewSetupIntent>): SetupIntent {
  checkOnlyWithConfirm(input);
  const intent = add(account, "setup_intents", { ...input, ...withPayer(account, input) }, "setup_intent.created");
  return input.confirm ? confirmSetupIntent(account, intent, {}) : intent;
}

export function updateSetupIntent(
  account: Account,
  intent: SetupIntent,
  input: z.output<typeof SetupIntentChanges>,
): SetupIntent {
  if (input.customer || input.payment_method) checkStatus(intent, "update", WAITING);
  return change(account, "setup_intents", intent, { ...input, ...withPayer(account, input, intent.customer) });
}

export function confirmSetupIntent(
  account: Account,
  intent: SetupIntent,
  input: z.output<typeof SetupConfirmation>,
): SetupIntent {
  checkStatus(intent, "confirm", WAITING);
  const methodId = input.payment_method ?? intent.payment_method;
  if (methodId === null) {
    throw invalid("You cannot confirm this SetupIntent because it's missing a payment method.", {
      code: "setup_intent_unexpected_state",
    });
  }
  const method = usableMethod(account, methodId, intent.customer);
  const { decline, attaches, needsAuthentication } = testCard(method.test_card);
  if (decline && !attaches) {
    const failure = {
      status: "requires_payment_method",
      payment_method: null,
      last_setup_error: { ...decline, type: "card_error" },
    } as const;
    const setup_intent = present(
      account.state,
      "setup_intents",
      change(account, "setup_intents", intent, failure, "setup_intent.setup_failed"),
    );
    throw cardError(decline.code, decline.message, { decline_code: decline.decline_code, setup_intent }, true);
  }
  const status = needsAuthentication ? "requires_action" : "succeeded";
  if (intent.customer && !needsAuthentication) attachMethod(account, method, { customer: intent.customer });
  return change(
    account,
    "setup_intents",
    intent,
    { status, payment_method: method.id, last_setup_error: null },
    `setup_intent.${status}`,
  );
}

export function cancelSetupIntent(
  account: Account,
  intent: SetupIntent,
  input: { cancellation_reason?: string },
): SetupIntent {
  checkStatus(intent, "cancel", WAITING);
  return change(account, "setup_intents", intent, { ...input, status: "canceled" }, "setup_intent.canceled");
}
