import { z } from "zod";
import type { Account, Coupon, Rows } from "../entities.ts";
import { exclusiveParameters, invalid, missingParameter } from "../errors.ts";
import { checkFuture } from "./calendar.ts";
import { currency, flag, id, metadata, positive, time } from "./inputs.ts";
import { add, change, find, now } from "./records.ts";

type PromotionCode = Rows["promotion_codes"];

const name = z.string().max(40).nullish();

export const NewCoupon = z.strictObject({
  id,
  name,
  metadata,
  percent_off: z.number().min(0.01).max(100).optional(),
  amount_off: positive.optional(),
  currency: currency.optional(),
  duration: z.enum(["once", "repeating", "forever"]).optional(),
  duration_in_months: positive.optional(),
  applies_to: z.strictObject({ products: z.array(z.string()) }).optional(),
  max_redemptions: positive.optional(),
  redeem_by: time,
});
export const CouponChanges = z.strictObject({ name, metadata });

export const NewPromotionCode = z.strictObject({
  promotion: z.strictObject({ type: z.literal("coupon"), coupon: z.string() }),
  code: z
    .string()
    .refine((code) => /^[\w-]+$/.test(code), "A promotion code can contain only letters, digits and dashes.")
    .optional(),
  active: flag,
  customer: id,
  expires_at: time,
  max_redemptions: positive.optional(),
  metadata,
  restrictions: z
    .strictObject({
      first_time_transaction: flag,
      minimum_amount: positive.optional(),
      minimum_amount_currency: currency.optional(),
    })
    .optional(),
});
export const PromotionCodeChanges = z.strictObject({ active: flag, metadata });

export function createCoupon(account: Account, input: z.output<typeof NewCoupon>): Coupon {
  const { percent_off, amount_off, duration, duration_in_months } = input;
  if (percent_off && amount_off) throw exclusiveParameters("amount_off", "percent_off");
  if (!percent_off && !amount_off) throw invalid("Must provide percent_off or amount_off.");
  if (amount_off && !input.currency) throw missingParameter("currency");
  if ((duration === "repeating") !== (duration_in_months !== undefined)) {
    throw invalid("The duration_in_months param must be set when, and only when, duration is repeating.", {
      param: "duration_in_months",
    });
  }
  if (input.id && account.state.coupons.get(input.id)?.deleted === false) {
    throw invalid("Coupon already exists.", { code: "resource_already_exists" });
  }
  checkFuture(account, input.redeem_by, "redeem_by");
  for (const product of input.applies_to?.products ?? []) find(account, "products", product, "applies_to[products]");
  return add(account, "coupons", { ...input, id: input.id ?? account.ids.token("coupon", 8) }, "coupon.created");
}

/** Discounts that it already gave go on. */
export function deleteCoupon(account: Account, coupon: Coupon): Coupon {
  for (const code of account.state.promotion_codes.by("coupon", coupon.id)) {
    change(account, "promotion_codes", code, { active: false }, "promotion_code.updated");
  }
  return change(account, "coupons", coupon, { deleted: true, valid: false }, "coupon.deleted");
}

export function validCoupon(account: Account, couponId: string, param: string): Coupon {
  const coupon = find(account, "coupons", couponId, param);
  if (coupon.valid && (coupon.redeem_by ?? Number.POSITIVE_INFINITY) > now(account)) return coupon;
  throw invalid(`Coupon expired: ${coupon.id}`, { code: "coupon_expired", param });
}

function checkCodeIsFree({ state }: Account, code: string, customer: string | null): void {
  const clashes = (other: PromotionCode): boolean =>
    other.active &&
    other.code.toLowerCase() === code.toLowerCase() &&
    (!customer || !other.customer || other.customer === customer);
  if (state.promotion_codes.all().some(clashes)) {
    throw invalid(`An active promotion code with \`code: ${code}\` already exists.`, { param: "code" });
  }
}

export function createPromotionCode(account: Account, input: z.output<typeof NewPromotionCode>): PromotionCode {
  const coupon = validCoupon(account, input.promotion.coupon, "promotion[coupon]");
  const { code = account.ids.token("promotion code", 8).toUpperCase(), customer = null, restrictions } = input;
  if (customer) find(account, "customers", customer, "customer");
  if (input.active !== false) checkCodeIsFree(account, code, customer);
  if (restrictions?.minimum_amount && !restrictions.minimum_amount_currency)
    throw missingParameter("restrictions[minimum_amount_currency]");
  checkFuture(account, input.expires_at, "expires_at");
  for (const [param, limit] of [
    ["expires_at", coupon.redeem_by],
    ["max_redemptions", coupon.max_redemptions],
  ] as const) {
    if (limit !== null && (input[param] ?? 0) > limit)
      throw invalid(`The promotion code's ${param} cannot exceed the coupon's limit.`, { param });
  }
  return add(account, "promotion_codes", { ...input, code, coupon: coupon.id }, "promotion_code.created");
}

export function updatePromotionCode(
  account: Account,
  code: PromotionCode,
  input: z.output<typeof PromotionCodeChanges>,
): PromotionCode {
  if (input.active && !code.active) {
    validCoupon(account, code.coupon, "active");
    checkCodeIsFree(account, code.code, code.customer);
  }
  return change(account, "promotion_codes", code, input, "promotion_code.updated");
}
