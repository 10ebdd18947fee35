import { ChargeCapture, ChargeChanges, captureCharge, createCharge, NewCharge } from "../account/charges.ts";
import { closeDispute, DisputeChanges, updateDispute } from "../account/disputes.ts";
import { OnlyMetadata } from "../account/inputs.ts";
import * as paying from "../account/payment-intents.ts";
import { cancelRefund, createRefund, NewRefund } from "../account/refunds.ts";
import * as saving from "../account/setup-intents.ts";
import type { StripeRoute } from "../wire/operation.ts";
import { Nothing, ofCustomer, Resource } from "../wire/resource.ts";

const intents = new Resource("payment_intents", "/v1/payment_intents/{intent}");
const setups = new Resource("setup_intents", "/v1/setup_intents/{intent}");
const charges = new Resource("charges", "/v1/charges/{charge}");
const refunds = new Resource("refunds", "/v1/refunds/{refund}");
const disputes = new Resource("disputes", "/v1/disputes/{dispute}");

const PAYMENT_FIELDS = {
  amount: "numeric",
  created: "numeric",
  currency: "token",
  customer: "token",
  status: "token",
} as const;

export const paymentRoutes: StripeRoute[] = [
  intents.create(paying.NewPaymentIntent, paying.createPaymentIntent),
  intents.retrieve(),
  intents.update(paying.PaymentIntentChanges, paying.updatePaymentIntent),
  intents.action("confirm", paying.Confirmation, paying.confirmPaymentIntent),
  intents.action("capture", paying.Capture, paying.capturePaymentIntent),
  intents.action("cancel", paying.Cancellation, paying.cancelPaymentIntent),
  intents.list({ by: ["customer"], among: ofCustomer((state) => state.payment_intents) }),
  intents.search(PAYMENT_FIELDS),

  setups.create(saving.NewSetupIntent, saving.createSetupIntent),
  setups.retrieve(),
  setups.update(saving.SetupIntentChanges, saving.updateSetupIntent),
  setups.action("confirm", saving.SetupConfirmation, saving.confirmSetupIntent),
  setups.action("cancel", paying.Cancellation, saving.cancelSetupIntent),
  setups.list({ by: ["customer", "payment_method"] }),

  charges.create(NewCharge, createCharge),
  charges.retrieve(),
  charges.edit(ChargeChanges, "charge.updated"),
  charges.action("capture", ChargeCapture, captureCharge),
  charges.list({ by: ["customer", "payment_intent", "transfer_group"], among: ofCustomer((state) => state.charges) }),
  charges.search({
    ...PAYMENT_FIELDS,
    disputed: "token",
    refunded: "token",
    "billing_details.address.postal_code": "token",
    "payment_method_details.card.brand": "token",
    "payment_method_details.card.exp_month": "token",
    "payment_method_details.card.exp_year": "token",
    "payment_method_details.card.fingerprint": "token",
    "payment_method_details.card.last4": "token",
  }),

  refunds.create(NewRefund, createRefund),
  refunds.retrieve(),
  refunds.edit(OnlyMetadata, "refund.updated"),
  refunds.action("cancel", Nothing, cancelRefund),
  refunds.list({ by: ["charge", "payment_intent"] }),

  disputes.retrieve(),
  disputes.update(DisputeChanges, updateDispute),
  disputes.action("close", Nothing, closeDispute),
  disputes.list({ by: ["charge", "payment_intent"] }),
];
