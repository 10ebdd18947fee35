import { gap } from "../../../kit/errors.ts";
import { findRepo, repoOf } from "../../domain/access.ts";
import { commitFiles } from "../../domain/contents.ts";
import { createLabel, deleteLabel, type LabelInput, updateLabel } from "../../domain/labels.ts";
import { createRef, writeRef } from "../../domain/refs.ts";
import { createRepo } from "../../domain/repos.ts";
import { findBranch, findRef, gitBehind, shortName } from "../../domain/revisions.ts";
import type { Ref } from "../../entities.ts";
import { unprocessable } from "../../errors.ts";
import { commitAt } from "../../git/objects.ts";
import { entryAt } from "../../git/trees.ts";
import { typedError, unresolved } from "../errors.ts";
import { rowAt } from "../nodes.ts";
import { asType, type Call, commitSource, refSource, repoSource } from "../sources.ts";
import { type Mutations, mutation } from "./mutation.ts";

interface NewRepo {
  name: string;
  visibility: string;
  ownerId?: string;
  description?: string;
  homepageUrl?: string;
  hasIssuesEnabled?: boolean;
  hasWikiEnabled?: boolean;
}

interface NewCommit {
  branch: { id?: string; repositoryNameWithOwner?: string; branchName?: string };
  expectedHeadOid: string;
  message: { headline: string; body?: string };
  fileChanges?: { additions?: { path: string; contents: string }[]; deletions?: { path: string }[] };
}

const LABEL = ["name", "color", "description"] as const;

function branchAt(call: Call, { id, repositoryNameWithOwner, branchName }: NewCommit["branch"]): Ref {
  if (id) return rowAt(call, id, "Ref");
  const [owner = "", name = ""] = repositoryNameWithOwner?.split("/") ?? [];
  const repo = findRepo(call, owner, name) ?? unresolved(`a Repository with the name '${repositoryNameWithOwner}'`);
  return findBranch(call.state, repo, shortName(branchName ?? "")) ?? unresolved(`a branch named '${branchName}'`);
}

function createCommitOnBranch({ branch, expectedHeadOid, message, fileChanges }: NewCommit, call: Call): object {
  const ref = branchAt(call, branch);
  const [repo, git] = [repoOf(call.state, ref), gitBehind(call.state, ref)];
  if (ref.sha !== expectedHeadOid) {
    throw typedError(
      "STALE_DATA",
      `Expected branch to point to "${expectedHeadOid}" but it did not. Pull and try again.`,
    );
  }
  const removed = (fileChanges?.deletions ?? []).map(({ path }) => [path, null] as const);
  const missing = removed.find(([path]) => entryAt(git, commitAt(git, ref.sha).tree, path) === undefined);
  if (missing) throw unprocessable(`A path was requested for deletion which does not exist: ${missing[0]}`);
  const added = (fileChanges?.additions ?? []).map(({ path, contents }) => {
    if (!/^[A-Za-z\d+/]*={0,2}$/.test(contents) || contents.length % 4 !== 0)
      throw unprocessable(`Invalid Base64 for ${path}`);
    return [path, Buffer.from(contents, "base64")] as const;
  });
  const text = `${message.headline}\n\n${message.body ?? ""}`.trim();
  const { sha } = commitFiles(call, repo, [...removed, ...added], { message: text, branch: shortName(ref.name) });
  return { commit: commitSource(repo, sha, call), ref: refSource(findRef(call.state, repo, ref.name)) };
}

export const repositoryMutations: Mutations = {
  createRepository: mutation<NewRepo>(
    ["name", "visibility", "ownerId", "description", "homepageUrl", "hasIssuesEnabled", "hasWikiEnabled"],
    (
      {
        name,
        visibility,
        ownerId,
        description,
        homepageUrl: homepage,
        hasIssuesEnabled = true,
        hasWikiEnabled = false,
      },
      call,
    ) => {
      if (visibility === "INTERNAL") throw gap("internal repositories");
      const owner = ownerId ? rowAt(call, ownerId, "User", "Organization") : call.actor;
      const settings = { has_issues: hasIssuesEnabled, has_wiki: hasWikiEnabled };
      return {
        repository: repoSource(
          createRepo(call, owner, { name, description, homepage, private: visibility === "PRIVATE", settings }),
        ),
      };
    },
  ),
  createLabel: mutation<LabelInput & { repositoryId: string }>([...LABEL, "repositoryId"], (input, call) => ({
    label: asType("Label")(createLabel(call, rowAt(call, input.repositoryId, "Repository"), input)),
  })),
  updateLabel: mutation<Partial<LabelInput> & { id: string }>([...LABEL, "id"], (input, call) => ({
    label: asType("Label")(updateLabel(call, rowAt(call, input.id, "Label"), input)),
  })),
  deleteLabel: mutation<{ id: string }>(["id"], ({ id }, call) => {
    deleteLabel(call, rowAt(call, id, "Label"));
    return {};
  }),
  createRef: mutation<{ repositoryId: string; name: string; oid: string }>(
    ["repositoryId", "name", "oid"],
    ({ repositoryId, name, oid }, call) => ({
      ref: refSource(createRef(call, rowAt(call, repositoryId, "Repository"), name, oid)),
    }),
  ),
  deleteRef: mutation<{ refId: string }>(["refId"], ({ refId }, call) => {
    const ref = rowAt(call, refId, "Ref");
    writeRef(call, repoOf(call.state, ref), ref.name, null);
    return {};
  }),
  createCommitOnBranch: mutation(["branch", "expectedHeadOid", "message", "fileChanges"], createCommitOnBranch),
};
