import { expect, it } from "vitest";
import { parseCsv } from "./read-csv.ts";

it("refuses a table of too many cells, and does not count separators in quotes", () => {
  expect(() => parseCsv(`a,b\n${"1,2\n".repeat(500_000)}`, "a.csv")).toThrow("a.csv has more than 1,000,000 cells");
  expect(() => parseCsv(`a,b${"\n".repeat(3_000_000)}`, "a.csv")).toThrow("which is the limit");
  expect(parseCsv(`a,b\n1,"${",".repeat(1_000_001)}"\n`, "a.csv").records).toHaveLength(1);
});
