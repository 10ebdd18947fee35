import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import type { Call } from "../../../src/record/trace.ts";
import { testRoot } from "../../support/programs.ts";

const DESCRIPTION = join(testRoot, "node_modules/@octokit/openapi/generated/api.github.com.json");

/** OpenAPI's `nullable` becomes JSON Schema. GitHub's alternatives overlap, so that `oneOf` can only mean `anyOf`. */
function asJsonSchema(_key: string, value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const { nullable, oneOf, discriminator: _, ...rest } = value;
  const schema = oneOf ? { ...rest, anyOf: oneOf } : rest;
  return nullable === true ? { anyOf: [{ type: "null" }, schema] } : schema;
}

/** How the successful replies among these calls differ from GitHub's published description, and how many were checked. */
export function schemaProblems(calls: Call[]) {
  const { paths, components } = JSON.parse(readFileSync(DESCRIPTION, "utf8"));
  const operations = new Map(
    Object.values(paths)
      .flatMap(Object.values)
      .map((operation) => [operation.operationId, operation]),
  );
  const converted = (schema) =>
    JSON.parse(JSON.stringify(schema).replaceAll("#/components/schemas/", ""), asJsonSchema);
  const ajv = addFormats(
    new Ajv({ strict: false, logger: false, inlineRefs: false, validateSchema: false, code: { optimize: false } }),
  );
  const add = (schema) => {
    for (const [, name] of JSON.stringify(schema).matchAll(/#\/components\/schemas\/([\w-]+)/g)) {
      if (name in ajv.refs) continue;
      ajv.addSchema(converted(components.schemas[name]), name);
      add(components.schemas[name]);
    }
  };
  const [problems, checked] = [new Set(), new Set()];
  for (const { operation, status, response, ok } of calls) {
    const replies = operations.get(operation)?.responses;
    if (!ok || replies === undefined) continue;
    if (!(status in replies)) problems.add(`${operation} never answers ${status}`);
    const schema = replies[status]?.content?.["application/json"]?.schema;
    if (schema === undefined || typeof response === "string") continue;
    const name = `${operation.replace("/", "-")}-${status}`;
    if (!checked.has(name)) {
      add(schema);
      ajv.addSchema(converted(schema), name);
      checked.add(name);
    }
    if (!ajv.validate(name, response)) problems.add(`${operation}: ${ajv.errorsText(ajv.errors.slice(0, 3))}`);
  }
  return { problems: [...problems], checked: checked.size };
}
