import { authMethods } from "./methods/auth.ts";
import { bookmarkMethods } from "./methods/bookmarks.ts";
import { channelMethods } from "./methods/channels.ts";
import { chatMethods } from "./methods/chat.ts";
import { fileRoutes } from "./methods/files.ts";
import { historyMethods } from "./methods/history.ts";
import { membershipMethods } from "./methods/membership.ts";
import { pinMethods } from "./methods/pins.ts";
import { reactionMethods } from "./methods/reactions.ts";
import { reminderMethods } from "./methods/reminders.ts";
import { scheduledMethods } from "./methods/scheduled.ts";
import { searchMethods } from "./methods/search.ts";
import { streamMethods } from "./methods/streams.ts";
import { usergroupMethods } from "./methods/usergroups.ts";
import { userMethods } from "./methods/users.ts";
import { incomingWebhook } from "./methods/webhooks.ts";

export { catalog } from "./catalog.generated.ts";
export { sameAs } from "./same-as.ts";
export { mcp } from "./tools.ts";

export const routes = [
  ...authMethods,
  ...chatMethods,
  ...streamMethods,
  ...scheduledMethods,
  ...channelMethods,
  ...membershipMethods,
  ...historyMethods,
  ...userMethods,
  ...usergroupMethods,
  ...reactionMethods,
  ...pinMethods,
  ...bookmarkMethods,
  ...reminderMethods,
  ...searchMethods,
  ...fileRoutes,
  incomingWebhook,
];
