import { parseFlow } from "../../src/review/language/parse.ts";
import { checkoutFile, examplesIn, type Parser } from "../target.ts";

export function parsers(): Parser[] {
  const corpus = [checkoutFile("examples/review/invoices.dvl"), ...examplesIn("review.md", "")];
  const words = ["\nIf a is 1:\n  ", "\nOtherwise:\n  ", "not ", " minus ", " divided by ", "list of ", " of "];
  return [{ name: "flow", corpus, words, run: (source) => parseFlow(source, "a.dvl") }];
}
