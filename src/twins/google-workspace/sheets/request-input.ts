import { z } from "zod";
import type { GoogleState } from "../entities.ts";
import { invalid } from "../errors.ts";
import { type Area, checkInGrid } from "./a1.ts";
import { cellOf } from "./cells.ts";
import type { Cell } from "./entities.ts";
import { requireSheet } from "./sheets.ts";

/** Google reads a number that is sent as text. */
export const index = z.coerce.number().int().min(0);

export const PropertiesInput = z
  .object({
    sheetId: index,
    title: z.string(),
    index,
    hidden: z.boolean(),
    gridProperties: z
      .object({ rowCount: index.min(1), columnCount: index.min(1), frozenRowCount: index, frozenColumnCount: index })
      .partial(),
  })
  .partial();

export const GridRange = z
  .strictObject({
    sheetId: index,
    startRowIndex: index,
    endRowIndex: index,
    startColumnIndex: index,
    endColumnIndex: index,
  })
  .partial();

export const CellData = z
  .object({
    userEnteredValue: z
      .strictObject({
        stringValue: z.string(),
        numberValue: z.number(),
        boolValue: z.boolean(),
        formulaValue: z.string(),
      })
      .partial()
      .default({}),
  })
  .transform(({ userEnteredValue: { formulaValue, stringValue, numberValue, boolValue } }): Cell | null =>
    formulaValue ? cellOf(formulaValue, "USER_ENTERED") : cellOf(stringValue ?? numberValue ?? boolValue ?? "", "RAW"),
  );

export const RowData = z
  .array(z.object({ values: z.array(CellData).default([]) }).transform(({ values }) => values))
  .default([]);

/** A mask of the fields to change, as a test of one field's path. */
export const UpdateMask = z
  .string("At least one field must be listed in 'fields'. (Use '*' to indicate all fields.)")
  .min(1)
  .transform((mask) => {
    const camel = mask.replace(/\s/g, "").replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    const flat = camel.replace(/\b(\w+)\(([^()]*)\)/g, (_, outer: string, inner: string) =>
      inner.replace(/[^,]+/g, `${outer}.$&`),
    );
    const paths = flat.replaceAll("/", ".").split(",");
    return (field: string): boolean =>
      paths.some((path) => path === "*" || `${field}.`.startsWith(`${path}.`) || path.startsWith(`${field}.`));
  });

export function areaOfGrid(state: GoogleState, fileId: string, range: z.output<typeof GridRange>): Area {
  const sheet = requireSheet(state, fileId, range.sheetId);
  const { startRowIndex: top = 0, startColumnIndex: left = 0, endRowIndex, endColumnIndex } = range;
  if ((endRowIndex ?? top) < top || (endColumnIndex ?? left) < left)
    throw invalid("The range's end must not be before its start.");
  const { rowCount, columnCount } = sheet.grid;
  return checkInGrid({
    sheet,
    top,
    left,
    bottom: Math.min(endRowIndex ?? rowCount, rowCount),
    right: Math.min(endColumnIndex ?? columnCount, columnCount),
  });
}
