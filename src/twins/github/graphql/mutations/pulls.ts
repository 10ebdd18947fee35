import { gap } from "../../../kit/errors.ts";
import { issueOf, updateIssue } from "../../domain/issues.ts";
import { type MergeMethod, mergePull, updatePullBranch } from "../../domain/merging.ts";
import { createPull, removeReviewers, requestReviewers, setDraft, updatePull } from "../../domain/pulls.ts";
import type { Pull } from "../../entities.ts";
import { rowAt } from "../nodes.ts";
import { type Call, issueSource } from "../sources.ts";
import { changesFrom, EDITS, type Edits, logins } from "./issues.ts";
import { type Mutation, type Mutations, mutation, pullAt } from "./mutation.ts";

interface Opening {
  repositoryId: string;
  headRepositoryId?: string;
  baseRefName: string;
  headRefName: string;
  title: string;
  body?: string;
  draft?: boolean;
  maintainerCanModify?: boolean;
}

/** A mutation of the pull request that `pullRequestId` names. */
function onPull<Input>(
  built: readonly (keyof Input & string)[],
  change: (call: Call, pull: Pull, input: Input) => unknown,
): Mutation {
  return mutation<Input & { pullRequestId: string }>([...built, "pullRequestId"], (input, call) => {
    const pull = pullAt(call, input.pullRequestId);
    change(call, pull, input);
    return { pullRequest: issueSource(pull, call) };
  });
}

/** Without `union`, the reviewers given replace those who were asked before. */
function askReviewers(call: Call, pull: Pull, people: string[], teams: string[], union = false): void {
  const asked = pull.teamIds.map((id) => call.state.teams.require(id).slug);
  const leaving = {
    logins: pull.reviewers.filter((login) => !people.includes(login)),
    teams: asked.filter((slug) => !teams.includes(slug)),
  };
  requestReviewers(call, union ? pull : removeReviewers(call, pull, leaving), { logins: people, teams });
}

export const pullMutations: Mutations = {
  createPullRequest: mutation<Opening>(
    ["repositoryId", "headRepositoryId", "baseRefName", "headRefName", "title", "body", "draft", "maintainerCanModify"],
    ({ repositoryId, headRepositoryId, baseRefName: base, headRefName, ...rest }, call) => {
      const from = headRepositoryId && rowAt(call, headRepositoryId, "Repository");
      const head = from ? `${from.owner}:${from.name}:${headRefName.split(":").at(-1)}` : headRefName;
      return {
        pullRequest: issueSource(
          createPull(call, rowAt(call, repositoryId, "Repository"), { ...rest, base, head }),
          call,
        ),
      };
    },
  ),
  updatePullRequest: onPull<Edits & { baseRefName?: string; maintainerCanModify?: boolean }>(
    [...EDITS, "baseRefName", "maintainerCanModify"],
    (call, pull, input) => {
      const { title, body, state, ...triage } = changesFrom(call, pull.repoId, input);
      updateIssue(call, issueOf(call.state, pull), triage);
      updatePull(call, pull, {
        title,
        body,
        state,
        base: input.baseRefName,
        maintainerCanModify: input.maintainerCanModify,
      });
    },
  ),
  closePullRequest: onPull([], (call, pull) => updatePull(call, pull, { state: "closed" })),
  reopenPullRequest: onPull([], (call, pull) => updatePull(call, pull, { state: "open" })),
  markPullRequestReadyForReview: onPull([], (call, pull) => setDraft(call, pull, false)),
  convertPullRequestToDraft: onPull([], (call, pull) => setDraft(call, pull, true)),
  mergePullRequest: onPull<{
    mergeMethod?: string;
    commitHeadline?: string;
    commitBody?: string;
    expectedHeadOid?: string;
  }>(
    ["mergeMethod", "commitHeadline", "commitBody", "expectedHeadOid"],
    (call, pull, { mergeMethod, commitHeadline: title, commitBody: message, expectedHeadOid: sha }) =>
      mergePull(call, pull, { method: mergeMethod?.toLowerCase() as MergeMethod | undefined, title, message, sha }),
  ),
  updatePullRequestBranch: onPull<{ expectedHeadOid?: string; updateMethod?: string }>(
    ["expectedHeadOid", "updateMethod"],
    (call, pull, { expectedHeadOid, updateMethod }) => {
      if (updateMethod === "REBASE") throw gap("updating a pull request's branch by rebasing");
      updatePullBranch(call, pull, expectedHeadOid);
    },
  ),
  requestReviews: onPull<{ userIds?: string[]; botIds?: string[]; teamIds?: string[]; union?: boolean }>(
    ["userIds", "botIds", "teamIds", "union"],
    (call, pull, { userIds = [], botIds = [], teamIds = [], union }) =>
      askReviewers(
        call,
        pull,
        logins(call, [...userIds, ...botIds]),
        teamIds.map((id) => rowAt(call, id, "Team").slug),
        union,
      ),
  ),
  requestReviewsByLogin: onPull<{ userLogins?: string[]; botLogins?: string[]; teamSlugs?: string[]; union?: boolean }>(
    ["userLogins", "botLogins", "teamSlugs", "union"],
    (call, pull, { userLogins = [], botLogins = [], teamSlugs = [], union }) =>
      askReviewers(
        call,
        pull,
        [...userLogins, ...botLogins],
        teamSlugs.map((slug) => slug.replace(/^.*\//, "")),
        union,
      ),
  ),
};
