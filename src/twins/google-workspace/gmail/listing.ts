import type { GoogleScope } from "../entities.ts";
import { pageOf } from "../http/pages.ts";
import type { Message } from "./entities.ts";
import { checkLabelIds } from "./labels.ts";
import { isHidden, oldestFirst } from "./mail.ts";
import { compileSearch } from "./search.ts";

export interface Listing {
  q?: string;
  labelIds?: string[];
  includeSpamTrash?: boolean;
  token: string | undefined;
  size: number;
}

/** A page of the matching messages, newest first. By thread, each thread's newest match stands for it. */
export function listMessages(
  scope: GoogleScope,
  { q = "", labelIds = [], includeSpamTrash, token, size }: Listing,
  by: "id" | "threadId" = "id",
): { items: Message[]; nextPageToken: string | undefined; total: number } {
  checkLabelIds(scope.state, labelIds);
  const { matches, reachesHidden } = compileSearch(scope, q);
  const showsHidden = includeSpamTrash || reachesHidden || labelIds.some((id) => id === "TRASH" || id === "SPAM");
  const found = scope.state.messages
    .all()
    .filter((message) => (showsHidden || !isHidden(message)) && labelIds.every((id) => message.labelIds.includes(id)))
    .filter(matches);
  const distinct = [...new Map(oldestFirst(found).map((message) => [message[by], message])).values()];
  const rank = ({ internalDate, id }: Message): [number, string] => [internalDate, id];
  return { ...pageOf(distinct, { token, size, rank, descending: [true, true] }), total: distinct.length };
}
