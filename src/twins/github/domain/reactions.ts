import type { InRepo, Reaction, SubjectKind } from "../entities.ts";
import { forbidden } from "../errors.ts";
import { type Acting, type GitHubState, within } from "../tables.ts";
import { now } from "../time.ts";
import { repoOf, requireWritable } from "./access.ts";

export function reactionsTo(state: GitHubState, kind: SubjectKind, { id }: InRepo): readonly Reaction[] {
  return state.reactions.by("subject", within(kind, id));
}

/** Reacting twice in the same way gives the first reaction back. */
export function react(
  acting: Acting,
  kind: SubjectKind,
  subject: InRepo,
  content: Reaction["content"],
): { reaction: Reaction; isNew: boolean } {
  const { state, ids, actor } = acting;
  requireWritable(acting, repoOf(state, subject), "read");
  const known = reactionsTo(state, kind, subject).find((one) => one.author === actor.login && one.content === content);
  if (known !== undefined) return { reaction: known, isNew: false };
  const row = { id: ids.next("reaction", 7001), repoId: subject.repoId, kind, subjectId: subject.id, content };
  return { reaction: state.reactions.put({ ...row, author: actor.login, createdAt: now(acting) }), isNew: true };
}

export function deleteReaction(acting: Acting, reaction: Reaction): void {
  requireWritable(acting, repoOf(acting.state, reaction), "read");
  if (reaction.author !== acting.actor.login) throw forbidden("You can only delete your own reactions.");
  acting.state.reactions.delete(reaction.id);
}

export function clearReactions(state: GitHubState, kind: SubjectKind, subject: InRepo): void {
  for (const { id } of reactionsTo(state, kind, subject)) state.reactions.delete(id);
}
