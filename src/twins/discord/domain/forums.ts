import type { Context } from "../context.ts";
import type { Message, Thread } from "../entities.ts";
import type { Content } from "./message-content.ts";
import { blankMessage, permittedContent, publish } from "./messages.ts";
import { guildChannelFor } from "./permissions.ts";
import { threadFor } from "./thread-state.ts";
import { openThread, type ThreadInput } from "./threads.ts";

/** A forum post is a public thread, whose first message has the thread's id. */
export function startForumPost(
  context: Context,
  forumId: string,
  input: ThreadInput,
  content: Content,
): { thread: Thread; message: Message } {
  const forum = guildChannelFor(context, forumId, "SEND_MESSAGES");
  const thread = openThread(context, forum, { ...input, type: undefined });
  const blank = blankMessage(context, thread.id, thread.id);
  const message = publish(context, thread, blank, permittedContent(context, forum, content));
  return { thread: threadFor(context, thread.id), message };
}
