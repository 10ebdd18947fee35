import fc from "fast-check";
import { expect, it } from "vitest";
import { decodeCursor, encodeCursor, pageBetween } from "./paging.ts";

it("gives every item once in either direction, even if each leaves the list as it is seen", () => {
  fc.assert(
    fc.property(fc.nat(30), fc.integer({ min: 1, max: 7 }), fc.boolean(), (count, size, fromEnd) => {
      const items = Array.from({ length: count }, (_, at) => `item${at}`);
      let seen = [];
      for (let more = true; more; ) {
        const window = fromEnd ? { size, fromEnd, before: seen[0] } : { size, after: seen.at(-1) };
        const page = pageBetween(items, String, window, (item) => !seen.includes(item));
        seen = fromEnd ? [...page.items, ...seen] : [...seen, ...page.items];
        more = fromEnd ? page.hasPrevious : page.hasNext;
      }
      expect(seen).toEqual(items);
    }),
  );
});

it("does not accept a cursor that it did not give", () => {
  expect(pageBetween(["a"], String, { size: 1, after: "b" })).toBeUndefined();
  expect(decodeCursor(encodeCursor("é/1"))).toBe("é/1");
  expect(decodeCursor("invented")).toBeUndefined();
});
