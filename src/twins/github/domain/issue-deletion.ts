import type { Issue } from "../entities.ts";
import { forbidden } from "../errors.ts";
import { type Acting, issueKey } from "../tables.ts";
import { can, repoOf, requireWritable } from "./access.ts";
import { deleteComment } from "./comments.ts";
import { clearReactions } from "./reactions.ts";
import { subIssuesOf } from "./sub-issues.ts";

/** Its number is never used again. */
export function deleteIssue(acting: Acting, issue: Issue): void {
  const { state } = acting;
  const [repo, key] = [repoOf(state, issue), issueKey(issue)];
  if (!can(acting, repo, "admin")) throw forbidden("Viewer not authorized to delete");
  requireWritable(acting, repo);
  for (const comment of state.comments.by("issue", key)) deleteComment(acting, comment);
  for (const { id } of state.events.by("issue", key)) state.events.delete(id);
  for (const child of subIssuesOf(state, issue)) state.issues.update(issueKey(child), { parent: null });
  clearReactions(state, "issue", issue);
  state.issues.delete(key);
}
