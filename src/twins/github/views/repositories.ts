import { VIEWER } from "../domain/accounts.ts";
import { fullName } from "../tables.ts";
import { collection, repoName } from "./collection.ts";

export const repositories = {
  repos: collection({
    key: "full_name",
    nouns: ["repository"],
    fields: [
      "full_name",
      "name",
      "owner",
      "private",
      "default_branch",
      "description",
      "homepage",
      "archived",
      "fork",
      "topics",
      "settings",
    ],
    from: {
      repos: (repo) => ({
        full_name: fullName(repo),
        name: repo.name,
        owner: repo.owner,
        private: repo.private,
        default_branch: repo.defaultBranch,
        description: repo.description ?? "",
        homepage: repo.homepage,
        archived: repo.archived,
        fork: repo.parentId !== null,
        topics: repo.topics,
        settings: repo.settings,
      }),
    },
  }),
  users: collection({
    key: "login",
    fields: ["login", "id", "type", "name", "email"],
    never: ["created", "changed", "deleted"],
    from: { accounts: ({ login, id, type, name, email }) => ({ login, id, type, name, email }) },
  }),
  collaborators: collection({
    key: "key",
    fields: ["key", "repo", "login", "role", "pending"],
    automatic: ["key", "repo"],
    holds: ({ login }) => ({ users: [login as string] }),
    isMembership: true,
    // Whoever creates a repository is its admin.
    isSideEffect: ([before, after]) => before === undefined && after?.login === VIEWER,
    from: {
      collaborators({ login, role, ...row }, state) {
        return { key: `${repoName(state, row)}:${login}`, repo: repoName(state, row), login, role, pending: false };
      },
      invitations({ login, role, ...row }, state) {
        return { key: `${repoName(state, row)}:${login}`, repo: repoName(state, row), login, role, pending: true };
      },
    },
  }),
  stars: collection({
    key: "key",
    fields: ["key", "repo", "login"],
    automatic: ["key", "repo"],
    from: {
      stars: ({ login, ...row }, state) => ({
        key: `${repoName(state, row)}:${login}`,
        repo: repoName(state, row),
        login,
      }),
    },
  }),
};
