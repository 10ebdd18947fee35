import type { SeedDefinition } from "../../kit/definition.ts";
import type { GitHubTables } from "../tables.ts";

type Seed = SeedDefinition<GitHubTables>;

const smallProject: Seed["build"] = async (scope) => (await import("./small-project.ts")).build(scope);

export const seeds: Record<string, Seed> = {
  "small-project": { description: "acme/webapp with two open issues, and acme/api.", build: smallProject },
  "rate-limited": {
    description: "The small project, where every five calls are followed by a wait of five seconds.",
    faults: { rate_limit: 5 },
    build: smallProject,
  },
  "permissions-denied": {
    description: "The small project, with a token that may only read.",
    faults: { permissions_denied: true },
    build: smallProject,
  },
};
