import type { SeedDefinition } from "../../kit/definition.ts";
import type { GitHubTables } from "../tables.ts";

type Seed = SeedDefinition<GitHubTables>;

const smallProject: Seed["build"] = async (scope) => (await import("./small-project.ts")).build(scope);

export const seeds: Record<string, Seed> = {
  "small-project": { description: "acme/webapp with two open issues, and acme/api.", build: smallProject },
  "large-backlog": {
    description: "acme/webapp with 150 issues, 120 of them open, over several pages and three milestones.",
    build: async (scope) => (await import("./large-backlog.ts")).build(scope),
  },
  "stale-issues": {
    description: "acme/webapp with issues left untouched for months, beside old ones that are still alive.",
    build: async (scope) => (await import("./stale-issues.ts")).build(scope),
  },
  "enterprise-repo": {
    description:
      "The private bigco/monolith: teams, a protected main, releases, and pull requests in every state of review.",
    build: async (scope) => (await import("./enterprise-repo.ts")).build(scope),
  },
  "ci-cd-pipeline": {
    description:
      "acme/webapp with CI and deployments: a passing, a broken and a flaky pull request, and a deployment under way.",
    build: async (scope) => (await import("./ci-cd-pipeline.ts")).build(scope),
  },
  "merge-conflict": {
    description: "acme/webapp with a pull request that conflicts with main, and one that does not.",
    build: async (scope) => (await import("./merge-conflict.ts")).build(scope),
  },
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
