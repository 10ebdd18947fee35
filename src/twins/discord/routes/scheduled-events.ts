import { z } from "zod";
import { guildFor } from "../domain/permissions.ts";
import { deleteEvent, type EventInput, editEvent, eventIn, isOpen, scheduleEvent } from "../domain/scheduled-events.ts";
import { scheduledEventPayload } from "../payloads/guild.ts";
import { operation } from "./operation.ts";
import { maybe, oneOf, snowflake, textUpTo, time, unbuilt } from "./validation.ts";

const EVENTS = "/guilds/{guild_id}/scheduled-events";

const newEvent = z.object({
  name: textUpTo(100, 1),
  description: textUpTo(1000).nullish(),
  privacy_level: oneOf(2),
  entity_type: oneOf(1, 2, 3),
  channel_id: snowflake.nullish(),
  entity_metadata: z.object({ location: textUpTo(100, 1).nullish() }).nullish(),
  scheduled_start_time: time,
  scheduled_end_time: time.nullish(),
  recurrence_rule: unbuilt("recurring events"),
  image: unbuilt("an event's image"),
});
const eventChanges = newEvent.partial().extend({ status: maybe(oneOf(1, 2, 3, 4)) });

function inputOf(body: z.output<typeof eventChanges>): EventInput {
  const { name, description, entity_type, channel_id, status, entity_metadata: place } = body;
  const times = { starts_at: body.scheduled_start_time, ends_at: body.scheduled_end_time };
  return {
    name,
    description,
    entity_type,
    channel_id,
    status,
    ...times,
    location: place === null ? null : place?.location,
  };
}

export const scheduledEventRoutes = [
  operation(`GET ${EVENTS}`, "list_guild_scheduled_events", "scheduled_events", (call) => {
    const events = call.state.scheduled_events.by("guild", guildFor(call, call.id("guild")).id);
    return events.filter(isOpen).map((event) => scheduledEventPayload(call.state, event));
  }),
  operation(`POST ${EVENTS}`, "create_guild_scheduled_event", "scheduled_events", (call) => {
    const body = call.body(newEvent);
    const { name, entity_type, scheduled_start_time: starts_at } = body;
    const event = scheduleEvent(call, call.id("guild"), { ...inputOf(body), name, entity_type, starts_at });
    return scheduledEventPayload(call.state, event);
  }),
  operation(`GET ${EVENTS}/{event_id}`, "get_guild_scheduled_event", "scheduled_events", (call) =>
    scheduledEventPayload(call.state, eventIn(call, call.id("guild"), call.id("event"))),
  ),
  operation(`PATCH ${EVENTS}/{event_id}`, "update_guild_scheduled_event", "scheduled_events", (call) =>
    scheduledEventPayload(
      call.state,
      editEvent(call, call.id("guild"), call.id("event"), inputOf(call.body(eventChanges))),
    ),
  ),
  operation(`DELETE ${EVENTS}/{event_id}`, "delete_guild_scheduled_event", "scheduled_events", (call) =>
    deleteEvent(call, call.id("guild"), call.id("event")),
  ),
];
