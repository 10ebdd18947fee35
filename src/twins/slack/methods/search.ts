import { encodeCursor } from "../../kit/paging.ts";
import { Args } from "../args.ts";
import { refusal } from "../errors.ts";
import { permalinkOf } from "../links.ts";
import { type Call, methodsOn } from "../method.ts";
import { numberedPage, positionIn } from "../paging.ts";
import { presentFile } from "../present/files.ts";
import { presentMessage } from "../present/messages.ts";
import { type Hit, type Search, searchFiles, searchMessages, wantedWords } from "../search/search.ts";
import { handleOf } from "../workspace/users.ts";

const rules = { op: "read", scope: "search:read", userOnly: true } as const;

function searchIn(args: Args): Search {
  const query = args.required("query");
  if (query.trim() === "") throw refusal("no_query");
  return { query, sort: args.text("sort"), ascending: args.text("sort_dir") === "asc" };
}

/** Slack marks what matched with two characters of private use. */
function highlighted(text: string, query: string): string {
  return wantedWords(query).reduce((marked, pattern) => marked.replace(pattern, "\ue000$&\ue001"), text);
}

function presentMatch(call: Call, args: Args, { message, channel, score }: Hit): object {
  const { id, name, type, members } = channel;
  return {
    ...presentMessage(call, message),
    text: args.flag("highlight") ? highlighted(message.text, args.required("query")) : message.text,
    username: message.username ?? handleOf(call.state, message.user ?? ""),
    permalink: permalinkOf(call, message),
    score,
    channel: {
      id,
      name: name || members.find((member) => member !== call.actor.user),
      is_channel: type === "public_channel",
      is_group: type === "private_channel",
      is_im: type === "im",
      is_mpim: type === "mpim",
      is_private: type !== "public_channel",
    },
  };
}

interface Results {
  results: object;
  nextCursor: string;
}

function resultsOf(hits: Hit[], args: Args, present: (hit: Hit) => object | undefined): Results {
  const cursor = args.text("cursor");
  const position = cursor === "*" ? "1" : positionIn(cursor);
  const { items, paging } = numberedPage(hits, position ? new Args({ ...args.values, page: position }) : args, 20, 100);
  const { count, total, page, pages } = paging;
  const first = (page - 1) * count + 1;
  const nextCursor = position !== undefined && page < pages ? encodeCursor(page + 1) : "";
  const pagination = {
    total_count: total,
    page,
    per_page: count,
    page_count: pages,
    first,
    last: first + items.length - 1,
  };
  const cursorField = position === undefined ? {} : { next_cursor: nextCursor };
  return {
    results: { total, matches: items.map(present), paging: { ...paging, ...cursorField }, pagination },
    nextCursor,
  };
}

function messagesFor(call: Call, args: Args): Results {
  return resultsOf(searchMessages(call, searchIn(args)), args, (hit) => presentMatch(call, args, hit));
}

function filesFor(call: Call, args: Args): object {
  return resultsOf(searchFiles(call, searchIn(args)), args, ({ file }) => file && presentFile(call, file)).results;
}

export const searchMethods = [
  methodsOn("messages")("search.messages", rules, (call, args) => {
    const { results, nextCursor } = messagesFor(call, args);
    return { query: args.required("query"), messages: results, response_metadata: { next_cursor: nextCursor } };
  }),
  methodsOn("files")("search.files", rules, (call, args) => ({
    query: args.required("query"),
    files: filesFor(call, args),
  })),
  methodsOn("messages")("search.all", rules, (call, args) => ({
    query: args.required("query"),
    messages: messagesFor(call, args).results,
    files: filesFor(call, args),
  })),
];
