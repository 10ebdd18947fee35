import type {
  GraphQLEnumType,
  GraphQLField,
  GraphQLInputField,
  GraphQLInputObjectType,
  GraphQLObjectType,
  GraphQLSchema,
} from "graphql";
import { vi } from "vitest";
import * as documents from "../../../src/twins/kit/graphql/documents.ts";
import type { Twin } from "../../../src/twins/kit/twin.ts";
import { required, type Shape, TEXT } from "./shapes.ts";
import type { Input, Operation, Send } from "./subject.ts";

type Field = GraphQLField<unknown, unknown>;

const SCALARS: Record<string, Shape> = {
  Int: { scalar: "number" },
  Float: { scalar: "number" },
  Boolean: { scalar: "flag" },
  JSON: { scalar: "any" },
  JSONObject: { scalar: "map" },
};

// Types are told apart by their written form, since the tests' copy of the library is not the twins'.
const bare = (type: unknown): string => String(type).replace(/[[\]!]/g, "");
const isNeeded = ({ type, defaultValue }: Pick<GraphQLInputField, "type" | "defaultValue">): boolean =>
  String(type).endsWith("!") && defaultValue === undefined;

/** Only what `built` covers, which is all that the twin does not refuse as a gap. */
function shapeOfInputs(
  schema: GraphQLSchema,
  inputs: readonly Pick<GraphQLInputField, "name" | "type" | "defaultValue">[],
  built: readonly string[],
  prefix = "",
): Shape {
  const fields = inputs.flatMap((input): [string, Shape][] => {
    const path = prefix + input.name;
    const covers = (one: string): boolean => `${one}.`.startsWith(`${path}.`) || path.startsWith(`${one}.`);
    if (!built.some(covers) && !isNeeded(input)) return [];
    const type = schema.getType(bare(input.type)) as GraphQLEnumType | GraphQLInputObjectType;
    let shape = SCALARS[bare(input.type)] ?? TEXT;
    if ("getValues" in type) shape = { values: type.getValues().map(({ name }) => name) };
    if ("getFields" in type) shape = shapeOfInputs(schema, Object.values(type.getFields()), built, `${path}.`);
    if (String(input.type).startsWith("[")) shape = { items: shape };
    return [[input.name, isNeeded(input) ? required(shape) : { ...shape, nullable: true }]];
  });
  return { fields: Object.fromEntries(fields) };
}

function fieldsOf(schema: GraphQLSchema, type: unknown): Record<string, Field> | undefined {
  const named = schema.getType(bare(type)) ?? {};
  if ("getFields" in named) return (named as GraphQLObjectType).getFields();
  return "getTypes" in named ? {} : undefined;
}

/** A field with what it takes to read it: what another record is called, and not what that record holds. */
function selectionOf(schema: GraphQLSchema, { name, type, args }: Field): string {
  const inner = fieldsOf(schema, type);
  if (inner === undefined) return name;
  const label = (fields: object = {}): string => `{ ${"id" in fields ? "id" : "__typename"} }`;
  const page = args.some((arg) => arg.name === "first") ? "(first: 50)" : "";
  return `${name}${page} ${inner.nodes ? `{ nodes ${label(fieldsOf(schema, inner.nodes.type))} }` : label(inner)}`;
}

/** The built queries and mutations. It must be the first to use the twin's GraphQL, to see what that loads. */
export async function graphqlOperations(twin: Twin, authorization: string): Promise<Operation[]> {
  const loading = vi.spyOn(documents, "loadDocuments");
  await twin.coverage();
  const [definition] = loading.mock.lastCall ?? [];
  if (definition === undefined) throw new Error(`The schema of ${twin.name} was already loaded.`);
  const schema: GraphQLSchema = (await loading.mock.results[0]?.value)?.schema;
  const builtFields = new Map<string, string>();

  function operationOf(kind: "query" | "mutation", field: Field): Operation {
    const root = (kind === "query" ? definition?.queries : definition?.mutations)?.[field.name];
    // A filter nests without end, and a read needs none.
    const args = field.args.filter((arg) => kind === "mutation" || isNeeded(arg) || !fieldsOf(schema, arg.type));
    const asking = ({ body: variables }: Input, selections: string[]): ReturnType<Operation["request"]> => {
      const sent = args.filter(({ name }) => Object.hasOwn(Object(variables), name));
      const list = (parts: string[]): string => (parts.length === 0 ? "" : `(${parts})`);
      const call = field.name + list(sent.map(({ name }) => `${name}: $${name}`));
      const steps = selections.map((selection, at) => `f${at}: ${call} ${selection}`);
      const query = `${kind}${list(sent.map(({ name, type }) => `$${name}: ${type}`))} { ${steps.join(" ")} }`;
      const headers = { authorization, "user-agent": "test", "content-type": "application/json" };
      const body = Buffer.from(JSON.stringify({ query, variables }));
      return { method: "POST", origin: twin.productionUrl, url: "/graphql", headers, body };
    };
    const result = fieldsOf(schema, field.type);
    const each = (selection: string): string => {
      if (result === undefined) return "";
      return result.nodes ? `{ nodes { ${selection} } }` : `{ ${selection} }`;
    };

    /** A field that is not built voids its whole step, so each is tried in a step of its own. */
    async function builtFieldsOf(type: string, input: Input, send: Send): Promise<string> {
      const all = Object.values(fieldsOf(schema, type) ?? {}).filter((one) => !one.args.some(isNeeded));
      const selections = all.map((one) => selectionOf(schema, one));
      const { text } = await send(
        asking(
          input,
          selections.map((one) => each(`... on ${type} { ${one} }`)),
        ),
      );
      const errors: { path?: string[] }[] = JSON.parse(text).errors ?? [];
      if (errors.some(({ path }) => path === undefined)) throw new Error(`${type} cannot be read: ${text}`);
      return selections.filter((_, at) => !errors.some(({ path }) => path?.[0] === `f${at}`)).join(" ");
    }

    return {
      name: field.name,
      label: field.name,
      isRead: kind === "query",
      resource: typeof root?.resource === "string" ? root.resource : definition?.classify(field.name, true).resource,
      needs: [],
      shape: { fields: { body: required(shapeOfInputs(schema, args, root?.args ?? [])) } },
      request: (_, input) => asking(input, [each("__typename")]),
      async inFull(input, send) {
        const { text } = await send(asking(input, [each("__typename")]));
        const types = new Set(Array.from(text.matchAll(/"__typename":"(\w+)"/g), ([, type = ""]) => type));
        for (const type of types)
          builtFields.set(type, builtFields.get(type) ?? (await builtFieldsOf(type, input, send)));
        const fragments = [...types].map((type) => `... on ${type} { __typename ${builtFields.get(type)} }`);
        return asking(input, [each(`__typename ${fragments.join(" ")}`)]);
      },
    };
  }

  const built = (kind: "query" | "mutation", type: GraphQLObjectType | null | undefined, names: object): Operation[] =>
    Object.values(type?.getFields() ?? {}).flatMap((field) => (field.name in names ? operationOf(kind, field) : []));
  return [
    ...built("query", schema.getQueryType(), definition.queries),
    ...built("mutation", schema.getMutationType(), definition.mutations),
  ];
}
