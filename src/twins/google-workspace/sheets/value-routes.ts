import { z } from "zod";
import type { GoogleState } from "../entities.ts";
import { invalid } from "../errors.ts";
import { parseBody } from "../http/input.ts";
import { type Call, creates, deletes, operations, reads, updates } from "../http/operations.ts";
import { unlessEmpty } from "../http/pages.ts";
import { type Area, checkInGrid, formatRange, parseRange } from "./a1.ts";
import type { InputOption } from "./cells.ts";
import type { Value } from "./entities.ts";
import { DATE_RENDERINGS, DIMENSIONS, type Reading, readValues, VALUE_RENDERINGS } from "./reading.ts";
import { requireSheet } from "./sheets.ts";
import { editSpreadsheet, openSpreadsheet } from "./spreadsheets.ts";
import { checkFits, mapCells, splice, tableIn, transposed, widthOf, withValues } from "./values.ts";

const INPUT_OPTIONS = ["RAW", "USER_ENTERED"] as const;

const ValueRange = z.strictObject({
  range: z.string().optional(),
  majorDimension: z.enum(DIMENSIONS).optional(),
  values: z.array(z.array(z.union([z.string().max(50_000), z.number(), z.boolean(), z.null()]))).default([]),
});

const BatchInput = z.strictObject({
  valueInputOption: z.enum(INPUT_OPTIONS).optional(),
  data: z.union([z.array(ValueRange), ValueRange.transform((one) => [one])]).default([]),
  includeValuesInResponse: z.boolean().optional(),
  responseValueRenderOption: z.enum(VALUE_RENDERINGS).optional(),
  responseDateTimeRenderOption: z.enum(DATE_RENDERINGS).optional(),
});

interface Writing {
  option: InputOption | undefined;
  /** How to send the written values back, if at all. */
  echo: Reading | undefined;
}

interface Written {
  updatedRange: string;
  updatedRows?: number;
  updatedColumns?: number;
  updatedCells?: number;
}

function areaOf(state: GoogleState, id: string, range: string): Area {
  return checkInGrid(parseRange(state, id, range));
}

function renderRange(state: GoogleState, area: Area, reading: Reading): object {
  return {
    range: formatRange(area),
    majorDimension: reading.dimension ?? "ROWS",
    values: unlessEmpty(readValues(state, area, reading)),
  };
}

function readRange({ state, query, param }: Call, range: string): object {
  return renderRange(state, areaOf(state, openSpreadsheet(state, param("spreadsheetId")).id, range), {
    dimension: query.choice("majorDimension", DIMENSIONS),
    values: query.choice("valueRenderOption", VALUE_RENDERINGS),
    dates: query.choice("dateTimeRenderOption", DATE_RENDERINGS),
  });
}

function writingOf({ query }: Call): Writing {
  const values = query.choice("responseValueRenderOption", VALUE_RENDERINGS);
  const dates = query.choice("responseDateTimeRenderOption", DATE_RENDERINGS);
  return {
    option: query.choice("valueInputOption", INPUT_OPTIONS),
    echo: query.flag("includeValuesInResponse") ? { values, dates } : undefined,
  };
}

function rowsOf({ values, majorDimension }: z.output<typeof ValueRange>): (Value | null)[][] {
  return majorDimension === "COLUMNS" ? transposed(values, null) : values;
}

function write(
  state: GoogleState,
  { sheet, top, left }: Area,
  rows: (Value | null)[][],
  { option, echo }: Writing,
): Written {
  if (option === undefined) throw invalid("'valueInputOption' is required but not specified");
  const saved = state.sheets.put(withValues(sheet, top, left, rows, option));
  const area = { sheet: saved, top, left, bottom: top + rows.length, right: left + widthOf(rows) };
  const updatedCells = rows.flat().filter((value) => value !== null).length;
  const counts = updatedCells > 0 && { updatedRows: rows.length, updatedColumns: widthOf(rows), updatedCells };
  const extras = { spreadsheetId: sheet.fileId, updatedData: echo && renderRange(state, area, echo) };
  return { updatedRange: formatRange(area), ...counts, ...extras };
}

function update(
  state: GoogleState,
  id: string,
  range: string,
  given: z.output<typeof ValueRange>,
  writing: Writing,
): Written {
  const area = areaOf(state, id, range);
  if (given.range !== undefined && formatRange(parseRange(state, id, given.range)) !== formatRange(area)) {
    throw invalid(`Request range[${range}] does not match value's range[${given.range}]`);
  }
  checkFits(area, range, rowsOf(given));
  return write(state, area, rowsOf(given), writing);
}

function clear(state: GoogleState, id: string, range: string): string {
  const area = areaOf(state, id, range);
  state.sheets.put(mapCells(area, () => null));
  return formatRange(area);
}

function edited(call: Call): string {
  return editSpreadsheet(call, call.param("spreadsheetId"));
}

export const valueRoutes = operations("sheets.spreadsheets.values", "sheet_rows", {
  get: reads((call) => readRange(call, call.param("range"))),
  batchGet: reads((call) => ({
    spreadsheetId: openSpreadsheet(call.state, call.param("spreadsheetId")).id,
    valueRanges: unlessEmpty(call.query.list("ranges").map((range) => readRange(call, range))),
  })),
  update: updates((call) =>
    update(call.state, edited(call), call.param("range"), parseBody(ValueRange, call.body), writingOf(call)),
  ),
  batchUpdate: updates((call) => {
    const { data, valueInputOption, includeValuesInResponse, ...asked } = parseBody(BatchInput, call.body);
    const reading = { values: asked.responseValueRenderOption, dates: asked.responseDateTimeRenderOption };
    const writing = { option: valueInputOption, echo: includeValuesInResponse ? reading : undefined };
    const id = edited(call);
    const responses = data.map((given) => update(call.state, id, given.range ?? "", given, writing));
    const total = (count: Exclude<keyof Written, "updatedRange">): number =>
      responses.reduce((sum, one) => sum + (one[count] ?? 0), 0);
    return {
      spreadsheetId: id,
      totalUpdatedRows: total("updatedRows"),
      totalUpdatedColumns: total("updatedColumns"),
      totalUpdatedCells: total("updatedCells"),
      totalUpdatedSheets: new Set(responses.map(({ updatedRange }) => updatedRange.replace(/![^!]*$/, ""))).size,
      responses,
    };
  }),
  append: creates((call) => {
    const { state, query } = call;
    const id = edited(call);
    const rows = rowsOf(parseBody(ValueRange, call.body));
    const area = areaOf(state, id, call.param("range"));
    const table = tableIn(area);
    const [top, left] = table ? [table.bottom, table.left] : [area.top, area.left];
    if (query.choice("insertDataOption", ["OVERWRITE", "INSERT_ROWS"]) === "INSERT_ROWS")
      splice(state, area.sheet, "ROWS", top, rows.length);
    const sheet = requireSheet(state, id, area.sheet.sheetId);
    return {
      spreadsheetId: id,
      tableRange: table && formatRange(table),
      updates: write(state, { ...area, sheet, top, left }, rows, writingOf(call)),
    };
  }),
  clear: deletes((call) => {
    const id = edited(call);
    return { spreadsheetId: id, clearedRange: clear(call.state, id, call.param("range")) };
  }),
  batchClear: deletes((call) => {
    const id = edited(call);
    const { ranges } = parseBody(z.strictObject({ ranges: z.array(z.string()).default([]) }), call.body);
    return { spreadsheetId: id, clearedRanges: ranges.map((range) => clear(call.state, id, range)) };
  }),
});
