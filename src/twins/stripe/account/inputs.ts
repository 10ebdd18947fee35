import { z } from "zod";
import { gap } from "../../kit/errors.ts";

/** Text that can be unset. */
export const text = z.string().nullish();
export const id = z.string().optional();
export const flag = z.boolean().optional();
export const time = z.int().optional();
export const positive = z.int().min(1);
export const count = z.int().min(0);
export const metadata = z.record(z.string(), z.string().nullable()).nullish();
export const OnlyMetadata = z.strictObject({ metadata });

export const email = z
  .string()
  .refine((value) => /^[^\s@]+@[^\s@][^\s@.]*\.[^\s@]+$/.test(value), {
    error: ({ input }) => `Invalid email address: ${input}`,
    params: { code: "email_invalid" },
  })
  .nullish();

export const url = z
  .string()
  .refine((value) => URL.canParse(value), { error: "Not a valid URL", params: { code: "url_invalid" } });

const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));

export const currency = z
  .string()
  .toLowerCase()
  .refine((code) => CURRENCIES.has(code.toUpperCase()), { error: ({ input }) => `Invalid currency: ${input}.` });

export const address = z
  .strictObject({ city: text, country: text, line1: text, line2: text, postal_code: text, state: text })
  .nullish();

export const shipping = z
  .strictObject({ address, name: text, phone: text, carrier: id, tracking_number: id })
  .nullish();

/** The twin's account takes only cards, so a list without them is beyond it. */
export const methodTypes = z
  .array(z.string())
  .transform((types) => {
    if (!types.includes("card")) throw gap(`paying by ${types.join(" or ")}`);
    return types;
  })
  .optional();

/** For a feature that the twin lacks, which can still be turned off. */
export const disabled = z.strictObject({ enabled: z.literal(false) }).optional();
