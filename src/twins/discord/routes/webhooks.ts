import { z } from "zod";
import { removeMessage } from "../domain/message-removal.ts";
import { revise } from "../domain/messages.ts";
import { guildChannelFor, guildFor } from "../domain/permissions.ts";
import {
  createWebhook,
  deleteWebhook,
  editWebhook,
  executeWebhook,
  managedWebhook,
  webhookByToken,
  webhookMessage,
  webhookTarget,
} from "../domain/webhooks.ts";
import type { Channel, Message, Webhook } from "../entities.ts";
import { webhookPayload } from "../payloads/guild.ts";
import { messagePayload } from "../payloads/message.ts";
import { readUploads } from "../request-body.ts";
import { messageContent } from "./message-schemas.ts";
import { type Call, operation } from "./operation.ts";
import { appliedTags } from "./threads.ts";
import { flag, maybe, snowflake, textUpTo } from "./validation.ts";

const BY_ID = "/webhooks/{webhook_id}";
const BY_TOKEN = `${BY_ID}/{token}`;
const MESSAGE = `${BY_TOKEN}/messages/{message_id}`;
/** The token in the path is the credential. */
const OPEN = { auth: false };

const name = textUpTo(80, 1);
const renaming = z.object({ name: maybe(name) });
const post = messageContent.extend({
  tts: maybe(flag),
  username: maybe(name),
  thread_name: maybe(textUpTo(100, 1)),
  applied_tags: appliedTags,
});
const delivery = z.object({ wait: maybe(flag), thread_id: maybe(snowflake) });

function managed(call: Call): Webhook {
  return managedWebhook(call, call.id("webhook"));
}

function held(call: Call): Webhook {
  return webhookByToken(call, call.id("webhook"), call.param("token"));
}

function ownMessage(call: Call): { channel: Channel; message: Message } {
  const webhook = held(call);
  const channel = webhookTarget(call, webhook, call.query(delivery).thread_id);
  return { channel, message: webhookMessage(call, webhook, channel, call.id("message")) };
}

function execute(call: Call): object | undefined {
  const webhook = held(call);
  const { wait, thread_id } = call.query(delivery);
  const message = executeWebhook(call, webhook, { ...call.body(post), thread_id, uploads: readUploads(call.request) });
  return wait ? messagePayload(call, message) : undefined;
}

function editOwnMessage(call: Call): object {
  const { channel, message } = ownMessage(call);
  const changes = { ...call.body(messageContent), uploads: readUploads(call.request) };
  return messagePayload(call, revise(call, channel, message, changes));
}

export const webhookRoutes = [
  operation("GET /guilds/{guild_id}/webhooks", "get_guild_webhooks", "webhooks", (call) => {
    const { id } = guildFor(call, call.id("guild"), "MANAGE_WEBHOOKS");
    return call.state.webhooks.by("guild", id).map((webhook) => webhookPayload(call, webhook));
  }),
  operation("GET /channels/{channel_id}/webhooks", "list_channel_webhooks", "webhooks", (call) => {
    const { id } = guildChannelFor(call, call.id("channel"), "MANAGE_WEBHOOKS");
    return call.state.webhooks.by("channel", id).map((webhook) => webhookPayload(call, webhook));
  }),
  operation("POST /channels/{channel_id}/webhooks", "create_webhook", "webhooks", (call) =>
    webhookPayload(call, createWebhook(call, call.id("channel"), call.body(z.object({ name })).name)),
  ),
  operation(`GET ${BY_ID}`, "get_webhook", "webhooks", (call) => webhookPayload(call, managed(call))),
  operation(`PATCH ${BY_ID}`, "update_webhook", "webhooks", (call) =>
    webhookPayload(
      call,
      editWebhook(call, managed(call), call.body(renaming.extend({ channel_id: maybe(snowflake) }))),
    ),
  ),
  operation(`DELETE ${BY_ID}`, "delete_webhook", "webhooks", (call) => deleteWebhook(call, managed(call))),
  operation(
    `GET ${BY_TOKEN}`,
    "get_webhook_by_token",
    "webhooks",
    (call) => webhookPayload(call, held(call), true),
    OPEN,
  ),
  operation(
    `PATCH ${BY_TOKEN}`,
    "update_webhook_by_token",
    "webhooks",
    (call) => webhookPayload(call, editWebhook(call, held(call), call.body(renaming)), true),
    OPEN,
  ),
  operation(
    `DELETE ${BY_TOKEN}`,
    "delete_webhook_by_token",
    "webhooks",
    (call) => deleteWebhook(call, held(call)),
    OPEN,
  ),
  operation(`POST ${BY_TOKEN}`, "execute_webhook", "messages", execute, OPEN),
  operation(
    `GET ${MESSAGE}`,
    "get_webhook_message",
    "messages",
    (call) => messagePayload(call, ownMessage(call).message),
    OPEN,
  ),
  operation(`PATCH ${MESSAGE}`, "update_webhook_message", "messages", editOwnMessage, OPEN),
  operation(
    `DELETE ${MESSAGE}`,
    "delete_webhook_message",
    "messages",
    (call) => removeMessage(call, ownMessage(call).message),
    OPEN,
  ),
];
