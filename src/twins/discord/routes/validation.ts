import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import { type FieldError, invalidForm } from "../errors.ts";
import { isSnowflake } from "../snowflake.ts";

/** Settings for a zod check that fails with Discord's own code. */
export function coded(code: string, message: string): { message: string; params: { code: string } } {
  return { message, params: { code } };
}

export const text = z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string());

/** Discord counts code points, where JavaScript counts an emoji twice. */
export function textUpTo(most: number, least = 0): z.ZodType<string> {
  const issue =
    least === 0
      ? coded("BASE_TYPE_MAX_LENGTH", `Must be ${most} or fewer in length.`)
      : coded("BASE_TYPE_BAD_LENGTH", `Must be between ${least} and ${most} in length.`);
  return text.refine((value) => [...value.trim()].length >= least && [...value.trim()].length <= most, issue);
}

export const snowflake = text.refine(isSnowflake, {
  error: ({ input }) => `Value "${input}" is not snowflake.`,
  params: { code: "NUMBER_TYPE_COERCE" },
});

export const bitfield = text.refine(
  (bits) => /^\d{1,20}$/.test(bits),
  coded("NUMBER_TYPE_COERCE", "Value is not int."),
);

function numeric(value: unknown): unknown {
  return typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value;
}

export function integer(least = 0, most = 2 ** 31 - 1): z.ZodType<number> {
  return z.preprocess(numeric, z.int().min(least).max(most));
}

export function oneOf<const Value extends number>(...values: Value[]): z.ZodType<Value> {
  return z.preprocess(numeric, z.literal(values));
}

export const flag = z.preprocess((value) => {
  if (/^(true|1)$/i.test(String(value))) return true;
  return /^(false|0)$/i.test(String(value)) ? false : value;
}, z.boolean());

/** As milliseconds. A time with no offset is in UTC. */
export const time = z
  .string()
  .transform((value) => {
    const [, day, clock = "00:00", zone = "Z"] =
      /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-][\d:]+)?)?$/.exec(value) ?? [];
    return Date.parse(`${day}T${clock}${zone}`);
  })
  .refine(Number.isFinite, coded("DATE_TIME_TYPE_PARSE", "Could not parse the value. Should be ISO8601."));

/** Null says the same as leaving the field out. */
export function maybe<Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> {
  return resettable(schema, undefined);
}

/** Null sets the field back to this value. */
export function resettable<Value, Reset>(
  schema: z.ZodType<Value>,
  reset: Reset,
): z.ZodOptional<z.ZodType<Value | Reset>> {
  return schema
    .nullable()
    .transform((value) => value ?? reset)
    .optional();
}

/** A field that Discord acts on and the twin does not. Clients often send it empty, which is no gap. */
export function unbuilt(what: string, ...harmless: unknown[]): z.ZodOptional<z.ZodType<undefined>> {
  const refuse = (value: unknown): undefined => {
    const isEmpty = !value || (Array.isArray(value) && value.length === 0);
    if (!isEmpty && !harmless.includes(value)) throw gap(what);
  };
  return z.unknown().transform(refuse).optional();
}

const WRONG_TYPE = new Map([
  ["string", ["STRING_TYPE_CONVERT", "Could not interpret the value as string."]],
  ["boolean", ["BOOLEAN_TYPE_CONVERT", "Must be either true or false."]],
  ["array", ["LIST_TYPE_CONVERT", "Only iterables may be used in a ListType"]],
  ["object", ["MODEL_TYPE_CONVERT", "Only dictionaries may be used in a ModelType"]],
]);

function describe(issue: z.core.$ZodIssue): string[] {
  if (issue.code === "custom") return [String(issue.params?.code), issue.message];
  if (issue.input === undefined || issue.input === null) return ["BASE_TYPE_REQUIRED", "This field is required"];
  switch (issue.code) {
    case "invalid_type":
      return (
        WRONG_TYPE.get(issue.expected) ?? ["NUMBER_TYPE_COERCE", `Value ${JSON.stringify(issue.input)} is not int.`]
      );
    case "too_big":
      return issue.origin === "array"
        ? ["BASE_TYPE_MAX_LENGTH", `Must be ${issue.maximum} or fewer in length.`]
        : ["NUMBER_TYPE_MAX", `int value should be less than or equal to ${issue.maximum}.`];
    case "too_small":
      return issue.origin === "array"
        ? ["BASE_TYPE_MIN_LENGTH", `Must be ${issue.minimum} or more in length.`]
        : ["NUMBER_TYPE_MIN", `int value should be greater than or equal to ${issue.minimum}.`];
    case "invalid_value":
      return ["BASE_TYPE_CHOICES", `Value must be one of {${issue.values.join(", ")}}.`];
    default:
      return ["MODEL_TYPE_CONVERT", issue.message];
  }
}

export function fieldErrorOf(issue: z.core.$ZodIssue): FieldError {
  const [code = "", message = ""] = describe(issue);
  return { path: issue.path, code, message };
}

export function validated<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given, { reportInput: true });
  if (!result.success) throw invalidForm(result.error.issues.map(fieldErrorOf));
  return result.data;
}

/** The query of a list that is paged by id. */
export function idPage(most: number, usual: number) {
  return z.object({ before: maybe(snowflake), after: maybe(snowflake), limit: integer(1, most).default(usual) });
}
