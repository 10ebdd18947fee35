import { z } from "zod";
import { startForumPost } from "../domain/forums.ts";
import { channelFor, guildFor } from "../domain/permissions.ts";
import { threadFor } from "../domain/thread-state.ts";
import {
  activeThreads,
  addThreadMember,
  archivedThreads,
  removeThreadMember,
  startThread,
  startThreadFrom,
} from "../domain/threads.ts";
import { CHANNEL, memberKey, type Thread, type ThreadState } from "../entities.ts";
import { unknown } from "../errors.ts";
import { ownThreadMember, threadMemberPayload, threadPayload } from "../payloads/channel.ts";
import { messagePayload } from "../payloads/message.ts";
import { memberPayload } from "../payloads/people.ts";
import { readUploads } from "../request-body.ts";
import { compareIds, pageById } from "../snowflake.ts";
import { messageContent } from "./message-schemas.ts";
import { type Call, Created, operation } from "./operation.ts";
import { flag, idPage, integer, maybe, oneOf, resettable, snowflake, textUpTo, time } from "./validation.ts";

export const archiveDuration = maybe(oneOf(60, 1440, 4320, 10_080));
export const slowmode = resettable(integer(0, 21_600), 0);
export const appliedTags = maybe(z.array(snowflake).max(5));

const settings = z.object({
  name: textUpTo(100, 1),
  auto_archive_duration: archiveDuration,
  rate_limit_per_user: slowmode,
  invitable: maybe(flag),
  applied_tags: appliedTags,
});
const threadType = maybe(oneOf(CHANNEL.announcement_thread, CHANNEL.public_thread, CHANNEL.private_thread));
export const threadChanges = settings
  .partial()
  .extend({ archived: maybe(flag), locked: maybe(flag), flags: maybe(integer()) });

const archivePage = z.object({ before: maybe(time), limit: integer(2, 100).default(50) });
const withMember = z.object({ with_member: maybe(flag) });
const MEMBERS = "/channels/{channel_id}/thread-members";
const UPDATE = { op: "update" } as const;

function listing(call: Call, threads: Thread[]): object {
  const members = threads.flatMap((thread) => ownThreadMember(call, thread) ?? []);
  return { threads: threads.map((thread) => threadPayload(call, thread)), members };
}

function firstOf(call: Call, threads: Thread[], limit: number): object {
  return { ...listing(call, threads.slice(0, limit)), has_more: threads.length > limit };
}

function listArchived(call: Call, kind: "public" | "private"): object {
  const { before = Number.POSITIVE_INFINITY, limit } = call.query(archivePage);
  const threads = archivedThreads(call, call.id("channel"), kind).filter(({ thread }) => thread.archive_time < before);
  return firstOf(call, threads, limit);
}

function memberOf(call: Call, thread: Thread, joined: ThreadState["members"][number]): object {
  const member =
    call.query(withMember).with_member && call.state.members.get(memberKey(thread.guild_id, joined.user_id));
  return { ...threadMemberPayload(thread, joined), ...(member && { member: memberPayload(call.state, member) }) };
}

export const threadRoutes = [
  operation("POST /channels/{channel_id}/threads", "create_thread", "threads", (call) => {
    const { id, type } = channelFor(call, call.id("channel"));
    if (type !== CHANNEL.forum) {
      return new Created(threadPayload(call, startThread(call, id, call.body(settings.extend({ type: threadType })))));
    }
    const { message, ...input } = call.body(settings.extend({ message: messageContent }));
    const post = startForumPost(call, id, input, { ...message, uploads: readUploads(call.request) });
    return new Created({ ...threadPayload(call, post.thread), message: messagePayload(call, post.message) });
  }),
  operation(
    "POST /channels/{channel_id}/messages/{message_id}/threads",
    "create_thread_from_message",
    "threads",
    (call) => {
      const thread = startThreadFrom(call, call.id("channel"), call.id("message"), call.body(settings));
      return new Created(threadPayload(call, thread));
    },
  ),
  operation("GET /guilds/{guild_id}/threads/active", "get_active_guild_threads", "threads", (call) =>
    listing(call, activeThreads(call, guildFor(call, call.id("guild")).id)),
  ),
  operation("GET /channels/{channel_id}/threads/archived/public", "list_public_archived_threads", "threads", (call) =>
    listArchived(call, "public"),
  ),
  operation(
    "GET /channels/{channel_id}/threads/archived/private",
    "list_private_archived_threads",
    "threads",
    (call) => {
      channelFor(call, call.id("channel"), "MANAGE_THREADS");
      return listArchived(call, "private");
    },
  ),
  operation(
    "GET /channels/{channel_id}/users/@me/threads/archived/private",
    "list_my_private_archived_threads",
    "threads",
    (call) => {
      const { before, limit } = call.query(archivePage.extend({ before: maybe(snowflake) }));
      const joined = archivedThreads(call, call.id("channel"), "private")
        .filter(
          (thread) => ownThreadMember(call, thread) && (before === undefined || compareIds(thread.id, before) < 0),
        )
        .sort((a, b) => compareIds(b.id, a.id));
      return firstOf(call, joined, limit);
    },
  ),
  operation(`GET ${MEMBERS}`, "list_thread_members", "threads", (call) => {
    const channel = threadFor(call, call.id("channel"));
    const { members } = channel.thread;
    // Discord pages this list only when it is asked for the members in full.
    const range = call.query(idPage(100, 100).omit({ before: true }));
    const page = call.query(withMember).with_member ? pageById(members, ({ user_id }) => user_id, range) : members;
    return page.map((joined) => memberOf(call, channel, joined));
  }),
  operation(`GET ${MEMBERS}/{user_id}`, "get_thread_member", "threads", (call) => {
    const channel = threadFor(call, call.id("channel"));
    const joined = channel.thread.members.find(({ user_id }) => user_id === call.id("user"));
    if (joined === undefined) throw unknown("Member");
    return memberOf(call, channel, joined);
  }),
  operation(`PUT ${MEMBERS}/@me`, "join_thread", "threads", (call) =>
    addThreadMember(call, call.id("channel"), call.me),
  ),
  // discord.py joins with a POST.
  operation(
    `POST ${MEMBERS}/@me`,
    "join_thread",
    "threads",
    (call) => addThreadMember(call, call.id("channel"), call.me),
    UPDATE,
  ),
  operation(`PUT ${MEMBERS}/{user_id}`, "add_thread_member", "threads", (call) =>
    addThreadMember(call, call.id("channel"), call.id("user")),
  ),
  operation(
    `DELETE ${MEMBERS}/@me`,
    "leave_thread",
    "threads",
    (call) => removeThreadMember(call, call.id("channel"), call.me),
    UPDATE,
  ),
  operation(
    `DELETE ${MEMBERS}/{user_id}`,
    "delete_thread_member",
    "threads",
    (call) => removeThreadMember(call, call.id("channel"), call.id("user")),
    UPDATE,
  ),
];
