import { gap } from "../../kit/errors.ts";
import type { Args } from "../args.ts";
import type { Bookmark } from "../entities.ts";
import { refusal } from "../errors.ts";
import { type Call, methodsOn } from "../method.ts";
import { addBookmark, checkBookmark } from "../workspace/bookmarks.ts";
import { readableChannel, requireActive, requireMember, visibleChannel } from "../workspace/channels.ts";
import { nowSeconds } from "../workspace/stamps.ts";

const method = methodsOn("bookmarks");
const scope = "bookmarks:write";

function present(bookmark: Bookmark): object {
  return { ...bookmark, type: "link" };
}

function writableChannel(call: Call, args: Args): string {
  return requireMember(call, requireActive(visibleChannel(call, args.required("channel_id")))).id;
}

function bookmarkIn(call: Call, args: Args): Bookmark {
  const channel = writableChannel(call, args);
  const bookmark = call.state.bookmarks.get(args.required("bookmark_id"));
  if (bookmark?.channel_id !== channel) throw refusal("not_found");
  return bookmark;
}

export const bookmarkMethods = [
  method("bookmarks.list", { op: "read", scope: "bookmarks:read" }, (call, args) => ({
    bookmarks: call.state.bookmarks.by("channel", readableChannel(call, args.required("channel_id")).id).map(present),
  })),

  method("bookmarks.add", { op: "create", scope }, (call, args) => {
    const channel_id = writableChannel(call, args);
    const type = args.required("type");
    if (/^(message|file|local_folder)$/.test(type) || args.text("parent_id"))
      throw gap("bookmarks other than plain links");
    if (type !== "link") throw refusal("invalid_bookmark_type");
    const given = {
      channel_id,
      title: args.required("title"),
      link: args.text("link") ?? "",
      emoji: args.text("emoji") ?? "",
    };
    return { bookmark: present(addBookmark(call, given)) };
  }),

  method("bookmarks.edit", { op: "update", scope }, (call, args) => {
    const bookmark = call.state.bookmarks.update(bookmarkIn(call, args).id, {
      title: args.text("title"),
      link: args.text("link"),
      emoji: args.raw("emoji"),
      date_updated: nowSeconds(call),
      last_updated_by_user_id: call.actor.user,
    });
    checkBookmark(bookmark);
    return { bookmark: present(bookmark) };
  }),

  method("bookmarks.remove", { op: "delete", scope }, (call, args) => {
    call.state.bookmarks.delete(bookmarkIn(call, args).id);
  }),
];
