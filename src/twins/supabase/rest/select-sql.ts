import { gap } from "../../kit/errors.ts";
import type { Catalog, Relation } from "../database/catalog.ts";
import { type Bindings, qualified, quote } from "../database/sql.ts";
import { restError } from "../errors.ts";
import { type Aliased, castSql, clause, conditionSql, fieldSql } from "./expressions.ts";
import {
  type Embed,
  findEmbed,
  isEmbed,
  type Ordering,
  requireEmbed,
  type Selected,
  type Selection,
} from "./parse-query.ts";
import { findRelationship, type Hop, type Relationship } from "./relationships.ts";

/** Supabase's default for the rows of one reply. */
export const MAX_ROWS = 1000;

interface Output {
  name: string;
  sql: string;
  aggregated?: boolean;
}

interface Join {
  alias: string;
  toOne: boolean;
  sql: string;
  outputs: Output[];
  /** True of a parent row that has no related rows. */
  isEmpty: string;
}

export interface Select {
  names: string[];
  /** Every matching row, for counting. */
  unpaged: string;
  sql: string;
  aggregated: boolean;
}

/** Writes the SELECT for a selection and all that it embeds. */
export class SelectWriter {
  readonly #catalog: Catalog;
  readonly #bindings: Bindings;
  #aliases = 0;

  constructor(catalog: Catalog, bindings: Bindings) {
    this.#catalog = catalog;
    this.#bindings = bindings;
  }

  /** `source` is the SQL that gives the relation's rows, and `links` tie them to a parent's row. */
  select(
    selection: Selection,
    relation: Relation,
    source: string,
    alias = relation.name,
    links: string[] = [],
  ): Select {
    const table = { relation, alias, bindings: this.#bindings };
    const joins = new Map(selection.items.filter(isEmbed).map((embed) => [embed, this.#join(table, embed)]));
    const outputs = selection.items.flatMap((item) =>
      isEmbed(item) ? (joins.get(item)?.outputs ?? []) : outputsOf(table, item),
    );
    const emptiness = (name: string): string | undefined => {
      const embed = findEmbed(selection, name);
      return embed && joins.get(embed)?.isEmpty;
    };
    const conditions = [...links, ...selection.conditions.map((one) => conditionSql(table, one, emptiness))];
    const aggregated = outputs.some((output) => output.aggregated);
    const groups = aggregated ? outputs.flatMap((output, at) => (output.aggregated ? [] : [at + 1])) : [];
    const unpaged =
      `select ${outputs.map(({ sql, name }) => `${sql} as ${quote(name)}`).join(", ")} from ${source} ${quote(alias)}` +
      [...joins.values()].map(({ sql }) => sql).join("") +
      clause("where", conditions, " and ") +
      clause("group by", groups);

    const order = selection.order.map((ordering) => {
      const join = ordering.through === undefined ? undefined : joins.get(requireEmbed(selection, ordering.through));
      return orderSql(table, ordering, join);
    });
    const { limit, offset = 0 } = selection;
    const page = ` limit ${limit === undefined ? "all" : this.#bindings.bind(String(limit))} offset ${this.#bindings.bind(String(Math.max(offset, 0)))}`;
    return {
      names: outputs.map(({ name }) => name),
      unpaged,
      aggregated,
      sql: unpaged + clause("order by", order) + page,
    };
  }

  #related(
    parent: Aliased,
    embed: Embed,
    { target, hops: [first, second], routine }: Relationship,
    alias: string,
  ): Select {
    const selection = { ...embed, limit: Math.min(embed.limit ?? MAX_ROWS, MAX_ROWS) };
    if (routine !== undefined) {
      const row = `row(${quote(parent.alias)}.*)::${qualified(parent.relation)}`;
      return this.select(selection, target, `${qualified(routine)}(${row})`, alias);
    }
    const equal = (near: string, hop: Hop | undefined, far: string): string[] =>
      hop?.near.map((column, at) => `${quote(near)}.${quote(column)} = ${quote(far)}.${quote(hop.far[at] ?? "")}`) ??
      [];
    if (first === undefined || second === undefined) {
      return this.select(selection, target, qualified(target), alias, equal(parent.alias, first, alias));
    }
    const junction = `junction_${this.#aliases}`;
    const links = [...equal(parent.alias, first, junction), ...equal(junction, second, alias)];
    // A join, and not EXISTS: a row that is linked twice is listed twice.
    return this.select(
      selection,
      target,
      `${qualified(first.target)} ${quote(junction)} cross join ${qualified(target)}`,
      alias,
      links,
    );
  }

  #join(parent: Aliased, embed: Embed): Join {
    const relationship = findRelationship(this.#catalog, parent.relation, embed);
    const number = ++this.#aliases;
    const alias = `embed_${number}`;
    const related = this.#related(parent, embed, relationship, `${relationship.target.name.slice(0, 50)}_${number}`);
    if (embed.spread && related.aggregated) throw gap("aggregates inside a spread embed");
    const toOne = relationship.cardinality.endsWith("-to-one");
    const kind = embed.inner ? "inner" : "left";
    const named = (sql: string): Output[] =>
      embed.items.length === 0 ? [] : [{ name: embed.alias ?? embed.name, sql }];

    if (toOne) {
      const spread = related.names.map((name) => ({ name, sql: `${alias}.${quote(name)}` }));
      const whole = `row_to_json(${alias}.*)`;
      const sql = ` ${kind} join lateral (${related.sql}) ${alias} on true`;
      return {
        alias,
        toOne,
        sql,
        outputs: embed.spread ? spread : named(`${whole}::jsonb`),
        isEmpty: `${whole} is null`,
      };
    }
    const lists = embed.spread ? related.names.map((name) => `item.${quote(name)}`) : ["item.*"];
    const columns = lists.map((sql, at) => `, coalesce(jsonb_agg(${sql}), '[]') list_${at}`).join("");
    const spread = related.names.map((name, at) => ({ name, sql: `${alias}.list_${at}` }));
    const gathered = `select count(*) found${columns} from (${related.sql}) item`;
    const sql = ` ${kind} join lateral (${gathered}) ${alias} on ${embed.inner ? `${alias}.found > 0` : "true"}`;
    return {
      alias,
      toOne,
      sql,
      outputs: embed.spread ? spread : named(`${alias}.list_0`),
      isEmpty: `${alias}.found = 0`,
    };
  }
}

function outputsOf(table: Aliased, { field, alias, cast, aggregate, aggregateCast }: Selected): Output[] {
  const isAll = field.name === "*";
  if (isAll && aggregate === undefined) {
    return table.relation.columns.map(({ name }) => ({ name, sql: fieldSql(table, { name, path: [] }) }));
  }
  // `count` with no parentheses works in PostgREST because Postgres reads `t.count` as `count(t)`.
  if (
    field.name === "count" &&
    aggregate === undefined &&
    !table.relation.columns.some(({ name }) => name === "count")
  ) {
    return [{ name: alias ?? "count", sql: castSql("count(*)", cast), aggregated: true }];
  }
  const value = isAll ? "*" : castSql(fieldSql(table, field), cast);
  if (aggregate !== undefined) {
    return [{ name: alias ?? aggregate, sql: castSql(`${aggregate}(${value})`, aggregateCast), aggregated: true }];
  }
  const lastKey = field.path.findLast(({ key }) => typeof key === "string")?.key;
  return [{ name: alias ?? String(lastKey ?? field.name), sql: value }];
}

function orderSql(table: Aliased, { through, field, direction }: Ordering, join: Join | undefined): string {
  if (join === undefined) return `${fieldSql(table, field)} ${direction}`;
  if (join.toOne) return `${fieldSql({ ...table, alias: join.alias }, field)} ${direction}`;
  const details = `'${table.relation.name}' and '${through}' do not form a many-to-one or one-to-one relationship`;
  throw restError(400, "PGRST118", `A related order on '${through}' is not possible`, details);
}
