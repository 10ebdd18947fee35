import type { Acting, Bookmark } from "../entities.ts";
import { refusal } from "../errors.ts";
import { newId, nowSeconds } from "./stamps.ts";

const MOST_BOOKMARKS = 100;

export function checkBookmark({ link, emoji }: Bookmark): void {
  if (!/^https?:\/\/\S+$/i.test(link)) throw refusal("invalid_link");
  if (!/^(:[\w+'-]+:)*$/.test(emoji)) throw refusal("invalid_emoji");
}

export function addBookmark(scope: Acting, given: Pick<Bookmark, "channel_id" | "title" | "link" | "emoji">): Bookmark {
  const { bookmarks } = scope.state;
  if (bookmarks.countBy("channel", given.channel_id) >= MOST_BOOKMARKS) throw refusal("too_many_bookmarks");
  const bookmark = {
    ...given,
    id: newId(scope, "Bk", bookmarks),
    date_created: nowSeconds(scope),
    date_updated: 0,
    last_updated_by_user_id: scope.actor.user,
  };
  checkBookmark(bookmark);
  return bookmarks.put(bookmark);
}
