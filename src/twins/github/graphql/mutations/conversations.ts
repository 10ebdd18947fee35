// Mutations that take an issue and a pull request alike.
import { createComment, deleteComment, updateComment } from "../../domain/comments.ts";
import { addAssignees, addLabels, removeAssignees, setLabels, setLocked, updateIssue } from "../../domain/issues.ts";
import { labelsOf } from "../../domain/labels.ts";
import { deleteReaction, react, reactionsTo } from "../../domain/reactions.ts";
import type { InRepo, Issue, SubjectKind } from "../../entities.ts";
import { notFound } from "../../errors.ts";
import { decodeNodeId } from "../../node-id.ts";
import { nodeAt, noSuchNode, rowAt } from "../nodes.ts";
import { asType, type Call, issueSource } from "../sources.ts";
import { REACTION_CONTENTS, type ReactionName, SUBJECT_KINDS } from "../types/comments.ts";
import { labelNames, logins } from "./issues.ts";
import { conversationAt, type Mutation, type Mutations, mutation, UPDATES_ISSUE } from "./mutation.ts";

type Reacting = { subjectId: string; content: ReactionName };

const commentSource = asType("IssueComment");

function labelling(change: (call: Call, issue: Issue, names: string[]) => Issue): Mutation {
  return mutation<{ labelableId: string; labelIds?: string[] }>(
    ["labelableId", "labelIds"],
    ({ labelableId, labelIds = [] }, call) => {
      const issue = conversationAt(call, labelableId);
      return { labelable: issueSource(change(call, issue, labelNames(call, issue.repoId, labelIds)), call) };
    },
    UPDATES_ISSUE,
  );
}

function assigning(change: (call: Call, issue: Issue, people: string[]) => Issue): Mutation {
  return mutation<{ assignableId: string; assigneeIds?: string[]; actorIds?: string[]; actorLogins?: string[] }>(
    ["assignableId", "assigneeIds", "actorIds", "actorLogins"],
    ({ assignableId, assigneeIds = [], actorIds = [], actorLogins = [] }, call) => {
      const people = [...logins(call, [...assigneeIds, ...actorIds]), ...actorLogins];
      return { assignable: issueSource(change(call, conversationAt(call, assignableId), people), call) };
    },
    UPDATES_ISSUE,
  );
}

function subjectAt(call: Call, id: string): [SubjectKind, InRepo] {
  const subject = rowAt(call, id, "Issue", "PullRequest", "IssueComment", "PullRequestReviewComment", "Release");
  const type = decodeNodeId(id)?.type;
  return [(type && SUBJECT_KINDS[type]) ?? noSuchNode(id), subject];
}

export const conversationMutations: Mutations = {
  addComment: mutation<{ subjectId: string; body: string }>(["subjectId", "body"], ({ subjectId, body }, call) => {
    const comment = createComment(call, conversationAt(call, subjectId), body);
    return { commentEdge: { node: commentSource(comment) }, subject: issueSource(comment, call) };
  }),
  updateIssueComment: mutation<{ id: string; body: string }>(["id", "body"], ({ id, body }, call) => ({
    issueComment: commentSource(updateComment(call, rowAt(call, id, "IssueComment"), body)),
  })),
  deleteIssueComment: mutation<{ id: string }>(["id"], ({ id }, call) => {
    deleteComment(call, rowAt(call, id, "IssueComment"));
    return {};
  }),
  addLabelsToLabelable: labelling(addLabels),
  removeLabelsFromLabelable: labelling((call, issue, names) =>
    setLabels(
      call,
      issue,
      labelsOf(call.state, issue).flatMap(({ name }) => (names.includes(name) ? [] : name)),
    ),
  ),
  addAssigneesToAssignable: assigning(addAssignees),
  removeAssigneesFromAssignable: assigning(removeAssignees),
  replaceActorsForAssignable: assigning((call, issue, assignees) => updateIssue(call, issue, { assignees })),
  lockLockable: mutation<{ lockableId: string; lockReason?: string }>(
    ["lockableId", "lockReason"],
    ({ lockableId, lockReason }, call) => {
      const reason = lockReason?.toLowerCase().replace("off_", "off-").replace("_", " ");
      return { lockedRecord: issueSource(setLocked(call, conversationAt(call, lockableId), true, reason), call) };
    },
  ),
  unlockLockable: mutation<{ lockableId: string }>(["lockableId"], ({ lockableId }, call) => ({
    unlockedRecord: issueSource(setLocked(call, conversationAt(call, lockableId), false), call),
  })),
  addReaction: mutation<Reacting>(["subjectId", "content"], ({ subjectId, content }, call) => {
    const { reaction } = react(call, ...subjectAt(call, subjectId), REACTION_CONTENTS[content]);
    return { reaction: asType("Reaction")(reaction), subject: nodeAt(call, subjectId) };
  }),
  removeReaction: mutation<Reacting>(["subjectId", "content"], ({ subjectId, content }, call) => {
    const reaction = reactionsTo(call.state, ...subjectAt(call, subjectId)).find(
      (one) => one.author === call.actor.login && one.content === REACTION_CONTENTS[content],
    );
    if (reaction === undefined) throw notFound("You have not reacted with that content.");
    deleteReaction(call, reaction);
    return { reaction: asType("Reaction")(reaction), subject: nodeAt(call, subjectId) };
  }),
};
