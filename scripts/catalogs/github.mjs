// Writes the list of GitHub's REST operations, from the description that @octokit/openapi publishes (MIT).
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.mjs";

const source = join(root, "test/node_modules/@octokit/openapi/generated/api.github.com.json");
/** @type {{ paths: Record<string, Record<string, { operationId: string }>> }} */
const { paths } = JSON.parse(readFileSync(source, "utf8"));

/** Parameters whose values may hold slashes, which not every client encodes. */
const SPANNING = /\{(path|dir|ref|branch|basehead|tag|tree_sha)\}|(?<=\/labels\/)\{(name)\}/g;
const POSTED_READS = /^(markdown\/|repos\/generate-release-notes$|apps\/check-token$|[\w-]+\/list-)/;

const lines = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods)
    // Octokit's own second name for the comparison.
    .filter(() => !path.includes("{base}...{head}"))
    .map(([method, { operationId }]) => {
      const op = method === "post" && POSTED_READS.test(operationId) ? " read" : "";
      return `${method.toUpperCase()} ${path.replace(SPANNING, "{$1$2*}")} ${operationId}${op}`;
    }),
);

writeFileSync(
  join(root, "src/twins/github/catalog.generated.ts"),
  `// Written by scripts/catalogs/github.mjs from @octokit/openapi (MIT).
export const CATALOG: readonly string[] = ${JSON.stringify(lines, null, 2)};
`,
);
