import { z } from "zod";
import { json, noContent } from "../../kit/reply.ts";
import { mergeBranch } from "../domain/merging.ts";
import { findProtection } from "../domain/protection.ts";
import { renameBranch } from "../domain/refs.ts";
import { branchNamed, HEADS, refsUnder, shortName, TAGS } from "../domain/revisions.ts";
import type { Ref, Repo } from "../entities.ts";
import { commitAt, gitOf, peel } from "../git/objects.ts";
import { nodeId } from "../node-id.ts";
import { renderCommit, renderFullCommit } from "../render/git.ts";
import { encodePath, type Rendered, repoUrl, webUrl } from "../render/site.ts";
import { within } from "../tables.ts";
import { commitNamed } from "./commits.ts";
import { bodyOf } from "./input.ts";
import { type Call, operationsOn, repoAt } from "./operation.ts";
import { paged } from "./paging.ts";

const on = operationsOn("branches");

const renaming = z.object({ new_name: z.string() });
const merging = z.object({ base: z.string(), head: z.string(), commit_message: z.string().optional() });

function renderShortBranch(call: Call, repo: Repo, { name: ref, sha }: Ref): Rendered {
  const [name, base] = [shortName(ref), repoUrl(call, repo)];
  const rules = findProtection(call.state, repo.id, name);
  const contexts = rules?.checks?.contexts ?? [];
  const enforcement_level = !rules?.checks ? "off" : rules.enforceAdmins ? "everyone" : "non_admins";
  const checks = contexts.map((context) => ({ context, app_id: null }));
  return {
    name,
    commit: { sha, url: `${base}/commits/${sha}` },
    protected: rules !== undefined,
    protection: { enabled: rules !== undefined, required_status_checks: { enforcement_level, contexts, checks } },
    protection_url: `${base}/branches/${encodePath(name)}/protection`,
  };
}

function renderBranch(call: Call, repo: Repo, ref: Ref): Rendered {
  const path = encodePath(shortName(ref.name));
  return {
    ...renderShortBranch(call, repo, ref),
    commit: renderCommit(call, repo, commitAt(gitOf(call.state, repo), ref.sha)),
    _links: { self: `${repoUrl(call, repo)}/branches/${path}`, html: `${webUrl(repo)}/tree/${path}` },
  };
}

function renderTagName(call: Call, repo: Repo, ref: Ref): Rendered {
  const [base, path, { sha }] = [repoUrl(call, repo), encodePath(ref.name), peel(gitOf(call.state, repo), ref.sha)];
  const archives = { zipball_url: `${base}/zipball/${path}`, tarball_url: `${base}/tarball/${path}` };
  return {
    name: shortName(ref.name),
    commit: { sha, url: `${base}/commits/${sha}` },
    ...archives,
    node_id: nodeId("Ref", within(repo.id, ref.name)),
  };
}

export const branchRoutes = [
  on("repos/list-branches", (call) => {
    const [repo, wanted] = [repoAt(call), call.request.query.get("protected")?.toLowerCase()];
    const isKept = ({ name }: Ref): boolean =>
      !wanted || `${findProtection(call.state, repo.id, shortName(name)) !== undefined}` === wanted;
    return paged(call, refsUnder(call.state, repo, HEADS).filter(isKept), (_, ref) =>
      renderShortBranch(call, repo, ref),
    );
  }),
  on("repos/get-branch", (call) =>
    json(renderBranch(call, repoAt(call), branchNamed(call.state, repoAt(call), shortName(call.param("branch"))))),
  ),
  on("repos/list-branches-for-head-commit", (call) => {
    const [repo, { sha }] = [repoAt(call), commitNamed(call, call.param("commit_sha"))];
    return json(
      refsUnder(call.state, repo, HEADS).flatMap((ref) => (ref.sha === sha ? renderShortBranch(call, repo, ref) : [])),
    );
  }),
  on(
    "repos/rename-branch",
    (call) => {
      const repo = repoAt(call);
      return json(
        renderBranch(
          call,
          repo,
          renameBranch(call, repo, call.param("branch"), bodyOf(call, "Branch", renaming).new_name),
        ),
        201,
      );
    },
    "update",
  ),
  on(
    "repos/merge",
    (call) => {
      const [repo, { base, head, commit_message }] = [repoAt(call), bodyOf(call, "Merge", merging)];
      const commit = mergeBranch(call, repo, shortName(base), head, commit_message);
      return commit ? json(renderFullCommit(call, repo, commit), 201) : noContent();
    },
    "update",
  ),
  operationsOn("tags")("repos/list-tags", (call) => {
    const repo = repoAt(call);
    const tags = refsUnder(call.state, repo, TAGS).sort((left, right) =>
      right.name.localeCompare(left.name, "en", { numeric: true }),
    );
    return paged(call, tags, (_, ref) => renderTagName(call, repo, ref));
  }),
];
