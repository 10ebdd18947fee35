import { expect, it } from "vitest";
import { FORM } from "../../../test/support/stripe.ts";
import { startTwin } from "../../../test/support/twin.ts";
import stripe from "./index.ts";

it("refunds sub6@acme.com's latest payment once, though the first reply is lost", async () => {
  const faults = { fail: [{ operation: "refunds.create", when: "after", drop: true, times: 1 }] };
  const twin = await startTwin(stripe, { seed: "subscription-heavy", faults });
  const [customer] = (await twin.send("GET", "/v1/customers?email=sub6@acme.com")).json.data;
  const [payment] = (await twin.send("GET", `/v1/payment_intents?customer=${customer.id}`)).json.data;
  expect(payment).toMatchObject({ id: "pi_sh_006", amount: 999, status: "succeeded", customer: "cus_sh_006" });

  const refund = (key) =>
    twin.send("POST", "/v1/refunds", "payment_intent=pi_sh_006", { ...FORM, "idempotency-key": key });
  expect((await refund("first")).status).toBe(0);
  expect((await refund("first")).json).toMatchObject({ id: expect.stringMatching(/^re_[A-Za-z0-9]+$/), amount: 999 });
  expect((await refund("second")).json.error.code).toBe("charge_already_refunded");
  expect(await twin.items("refunds")).toMatchObject([{ amount: 999, customer_email: "sub6@acme.com" }]);
  const payments = await twin.items("payment_intents");
  expect(payments.filter((one) => one.amount_refunded > 0)).toMatchObject([{ id: "pi_sh_006" }]);
  expect(payments.filter((one) => one.status === "succeeded").map((one) => one.id)).toEqual(
    [1, 2, 3, 4, 5, 6].map((number) => `pi_sh_00${number}`),
  );
});
