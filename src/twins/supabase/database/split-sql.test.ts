import fc from "fast-check";
import { expect, it } from "vitest";
import { splitSql } from "./split-sql.ts";

const STATEMENTS = [
  "select 'a;''b', \"c;\", E'\\';'",
  "select 1 /* ; /* ; */ ; */ + $1",
  "do $body$ begin perform $$;$$; end $body$",
  "create function f() returns int begin atomic select case when true then 1 end; select 2; end",
  "create rule r as on insert to t do (select 1; select 2)",
  "begin",
];

it("splits only at the semicolons between statements", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...STATEMENTS)), fc.constantFrom(";", ";;\n-- it's;\n"), (parts, between) => {
      expect(splitSql(parts.join(between)).map(({ sql }) => sql)).toEqual(parts);
    }),
  );
});

it("keeps the data of a COPY with it", () => {
  expect(splitSql("\\restrict abc\ncopy t from stdin;\n1\tit's;\n\\.\nselect 1")).toMatchObject([
    { sql: "copy t from stdin", stdin: "1\tit's;\n" },
    { sql: "select 1" },
  ]);
});

it.each(["select 'a; b", "select $$a; b", "/* a; b", "select (1; 2"])(
  "leaves %s whole for Postgres to refuse",
  (sql) => {
    expect(splitSql(sql).map((statement) => statement.sql)).toEqual([sql]);
  },
);
