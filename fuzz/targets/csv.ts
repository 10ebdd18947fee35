import { parseExactJson } from "../../src/review/data/json.ts";
import { parseCsv } from "../../src/review/data/read-csv.ts";
import { formatCsv } from "../../src/review/data/write-csv.ts";
import { checkoutFile, type Parser } from "../target.ts";

const TABLES = [
  'sep=;\nName;Betrag;Datum\n"Müller; A";1.234,50 €;01.02.2026\nB;(12,00);\n',
  'Report\n\nid\tshare\tnote\n007\t12%\t"a ""b""\nc"\n8\t1e3\t=1+1\n',
  'a|b\n$1,200.00|TRUE\n-3|="01"\n',
];

export function parsers(): Parser[] {
  const corpus = [checkoutFile("examples/review/invoices.csv"), ...TABLES];
  return [
    { name: "csv", corpus, words: ["Total"], run: (text) => formatCsv(parseCsv(text, "a.csv").records) },
    { name: "json", corpus: ['[{"a":1.10,"b":[null,"x",2e3]}]'], run: (text) => parseExactJson(text, "a.json") },
  ];
}
