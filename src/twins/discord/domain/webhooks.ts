import { gap } from "../../kit/errors.ts";
import type { Context } from "../context.ts";
import { CHANNEL, type Channel, type GuildChannel, isInGuild, type Message, type Webhook } from "../entities.ts";
import { invalidField, refusal, unknown } from "../errors.ts";
import { ENV_WEBHOOK, WEBHOOK_TOKEN_LENGTH } from "../identity.ts";
import { nextSnowflake } from "../snowflake.ts";
import { audit } from "./audit-log.ts";
import { messageIn } from "./message-history.ts";
import { whereIn } from "./message-removal.ts";
import { asWebhook, blankMessage, type MessageInput, publish } from "./messages.ts";
import { guildChannelFor } from "./permissions.ts";
import { openThread } from "./threads.ts";

const MOST_WEBHOOKS = 15;
const TOKEN_MARK = "CHECKPOINTFAKE";

export function newWebhookToken({ ids }: Pick<Context, "ids">): string {
  return TOKEN_MARK + ids.token("webhook", WEBHOOK_TOKEN_LENGTH - TOKEN_MARK.length);
}

function checkName(field: string, name: string | undefined): void {
  const word = /discord|clyde/i.exec(name ?? "")?.[0].toLowerCase();
  if (word) throw invalidField(field, "USERNAME_INVALID_CONTAINS", `Username cannot contain "${word}"`);
}

function hostChannel(context: Context, id: string): GuildChannel {
  const channel = guildChannelFor(context, id, "MANAGE_WEBHOOKS");
  if (channel.thread || channel.type === CHANNEL.category) throw refusal("wrongChannelType");
  return channel;
}

function announce(context: Context, { channel_id }: Webhook): void {
  const channel = context.state.channels.require(channel_id);
  context.emit("WEBHOOKS_UPDATE", { channel }, () => whereIn(channel));
}

export function createWebhook(
  context: Context,
  channelId: string,
  name: string,
  { id, token } = { id: nextSnowflake(context), token: newWebhookToken(context) },
): Webhook {
  const { state, me } = context;
  const { guild_id } = hostChannel(context, channelId);
  checkName("name", name);
  if (state.webhooks.countBy("channel", channelId) >= MOST_WEBHOOKS) throw refusal("tooManyWebhooks");
  const webhook = state.webhooks.put({ id, token, name, guild_id, channel_id: channelId, creator_id: me });
  audit(context, guild_id, "webhookCreate", id, { after: { name, channel_id: channelId } });
  announce(context, webhook);
  return webhook;
}

export function managedWebhook(context: Context, id: string): Webhook {
  const webhook = context.state.webhooks.require(id);
  hostChannel(context, webhook.channel_id);
  return webhook;
}

/** DISCORD_WEBHOOK_URL is the same under every seed, so in a seed file it leads to the first webhook. */
export function webhookByToken({ state }: Context, id: string, token: string): Webhook {
  if (id === ENV_WEBHOOK.id && token === ENV_WEBHOOK.token) {
    const { webhook_id } = state.application.require("own");
    if (webhook_id === null) throw gap("DISCORD_WEBHOOK_URL under a seed that has no webhook");
    return state.webhooks.require(webhook_id);
  }
  const webhook = state.webhooks.require(id);
  if (webhook.token !== token) throw refusal("badWebhookToken");
  return webhook;
}

export function editWebhook(
  context: Context,
  before: Webhook,
  changes: { name?: string; channel_id?: string },
): Webhook {
  checkName("name", changes.name);
  if (changes.channel_id && hostChannel(context, changes.channel_id).guild_id !== before.guild_id) {
    throw unknown("Channel");
  }
  const webhook = context.state.webhooks.update(before.id, changes);
  const [was, is] = [before, webhook].map(({ name, channel_id }) => ({ name, channel_id }));
  audit(context, webhook.guild_id, "webhookUpdate", webhook.id, { before: was, after: is });
  announce(context, webhook);
  return webhook;
}

export function deleteWebhook(context: Context, webhook: Webhook): void {
  context.state.webhooks.delete(webhook.id);
  audit(context, webhook.guild_id, "webhookDelete", webhook.id, { before: { name: webhook.name } });
  announce(context, webhook);
}

/** The webhook's channel, or a thread in it. */
export function webhookTarget({ state }: Context, webhook: Webhook, threadId: string | undefined): Channel {
  const channel = state.channels.require(threadId ?? webhook.channel_id);
  if (threadId !== undefined && (!channel.thread || channel.parent_id !== webhook.channel_id)) throw unknown("Channel");
  return channel;
}

export interface WebhookPost extends MessageInput {
  username?: string;
  thread_id?: string;
  thread_name?: string;
  applied_tags?: string[];
}

export function executeWebhook(context: Context, webhook: Webhook, post: WebhookPost): Message {
  const { username, thread_id, thread_name: name, applied_tags } = post;
  checkName("username", username);
  if (name !== undefined && thread_id !== undefined) throw refusal("forumThreadTwice");
  const target = webhookTarget(context, webhook, thread_id);
  if (target.thread?.locked) throw refusal("threadLocked");
  if (target.type !== CHANNEL.forum || !isInGuild(target)) {
    if (name !== undefined) throw refusal("threadNeedsForum");
    return publish(context, target, asWebhook(blankMessage(context, target.id), webhook, username), post);
  }
  if (name === undefined) throw refusal("forumNeedsThread");
  const thread = openThread(context, target, { name, applied_tags }, { ownerId: webhook.id });
  return publish(context, thread, asWebhook(blankMessage(context, thread.id, thread.id), webhook, username), post);
}

/** A webhook knows only its own messages. */
export function webhookMessage(context: Context, webhook: Webhook, channel: Channel, id: string): Message {
  const message = messageIn(context.state, channel, id);
  if (message.author_id !== webhook.id) throw unknown("Message");
  return message;
}
