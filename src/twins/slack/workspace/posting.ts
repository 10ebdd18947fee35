import { hasScope } from "../access.ts";
import type { Acting, Channel, Message } from "../entities.ts";
import { refusal } from "../errors.ts";
import { findChannel, openDirect, requireActive, requireMember, visibleChannel } from "./channels.ts";
import { isNotice, requireMessage } from "./messages.ts";

/** Where a post goes: a conversation by id or name, or a user, who gets it as a direct message. */
export function destinationOf(scope: Acting, reference: string): Channel {
  const { state, actor } = scope;
  const user = reference.startsWith("@") ? state.users.by("name", reference.slice(1))[0] : state.users.get(reference);
  if (user !== undefined) return openDirect(scope, [user.id]);
  const channel = requireActive(visibleChannel(scope, findChannel(state, reference)?.id ?? reference));
  return actor.token === "bot" && hasScope(actor, "chat:write.public") ? channel : requireMember(scope, channel);
}

export function isAuthor({ actor }: Acting, message: Message): boolean {
  return message.user === actor.user && !message.via_webhook && !isNotice(message);
}

/** Only its author may edit a message. */
export function editableMessage(scope: Acting, channelId: string, ts: string): Message {
  const channel = visibleChannel(scope, channelId);
  const message = requireMessage(scope.state, channel, ts);
  if (channel.is_archived) throw refusal("is_inactive");
  if (!isAuthor(scope, message)) throw refusal("cant_update_message");
  return message;
}
