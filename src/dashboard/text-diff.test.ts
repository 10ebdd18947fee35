import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { diffLines, diffWords } from "./text-diff.ts";

const drawn = (spans) => spans.map(({ text, marked }) => (marked ? `[${text}]` : text)).join("");

describe("diffWords", () => {
  it("puts one mark over neighbouring words", () => {
    const { before, after } = diffWords("Pay the old bill now", "Pay the new invoice now", 100);
    expect([drawn(before), drawn(after)]).toEqual(["Pay the [old bill] now", "Pay the [new invoice] now"]);
  });

  it("loses no text that fits", () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), (one, other) => {
        const sides = Object.values(diffWords(one, other, 1000)).map((spans) => spans.map(({ text }) => text).join(""));
        expect(sides).toEqual([one, other]);
      }),
    );
  });

  it("still shows a change at the end of a long text", () => {
    const after = drawn(diffWords(`${"word ".repeat(5000)}yes`, `${"word ".repeat(5000)}no`, 600).after);
    expect(after).toMatch(/^word .*….* \[no\]$/);
    expect(after.length).toBeLessThan(600);
  });
});

describe("diffLines", () => {
  const numbered = (count, word = "line") => Array.from({ length: count }, (_, at) => `${word} ${at + 1}\n`).join("");

  it("numbers both sides, and leaves out what is far from a change", () => {
    const after = numbered(30).replace("line 2\n", "").replace("line 29", "last 29");
    const { lines, added, removed } = diffLines(numbered(30), after, 100);
    const others = lines.filter(({ kind }) => kind !== "same");
    expect(others.map(({ kind, before, after, spans }) => [kind, before, after, drawn(spans)])).toEqual([
      ["removed", 2, null, "line 2"],
      ["gap", null, null, ""],
      ["removed", 29, null, "[line] 29"],
      ["added", null, 28, "[last] 29"],
    ]);
    expect([added, removed]).toEqual([1, 2]);
  });

  it("counts all of a rewritten file, and sends a part", () => {
    const diff = diffLines(numbered(3000), numbered(3000, "row"), 60);
    expect([diff.lines.length, diff.added, diff.removed, diff.left_out]).toEqual([60, 3000, 3000, 5940]);
  });
});
