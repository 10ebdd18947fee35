import assert from "node:assert/strict";
import { beforeEach, describe, it } from "node:test";
import { matches } from "../control.mjs";
import { calendar, data, everyPage, fails, item, twin } from "./clients.mjs";

const { events, calendars, calendarList, acl } = calendar;
const calendarId = "primary";
const between = (start, end, timeZone) => ({ start: { dateTime: start, timeZone }, end: { dateTime: end, timeZone } });
const noon = between("2021-03-01T12:00:00Z", "2021-03-01T13:00:00Z");
const insert = (requestBody, more) => data(events.insert({ calendarId, requestBody, ...more }));
const starts = ({ items }) => items.map(({ start }) => start.dateTime ?? start.date);
const march = { calendarId, timeMin: "2021-03-01T00:00:00Z", timeMax: "2021-04-01T00:00:00Z" };
const expanded = async (more) =>
  starts(await data(events.list({ ...march, singleEvents: true, orderBy: "startTime", ...more })));
const event = (id) => item("calendar_events", { id });

describe("Calendar", () => {
  beforeEach(() => twin.seed("small-team"));

  it("creates an event, and tells guests only when asked", async () => {
    const attendees = [{ email: "Bob@acme.test" }, { email: "dana@northwind.test" }];
    const conferenceData = { createRequest: { requestId: "1" } };
    const body = {
      summary: "Sync",
      ...between("2021-07-01T09:00:00", "2021-07-01T09:30:00", "Europe/Lisbon"),
      attendees,
      conferenceData,
    };
    const quiet = await insert(body);
    matches(quiet, { start: { dateTime: "2021-07-01T08:00:00Z" }, organizer: { self: true }, hangoutLink: undefined });
    matches(await event(quiet.id), { attendees: ["bob@acme.test", "dana@northwind.test"], notified: [], minutes: 30 });
    const told = await insert(body, { sendUpdates: "externalOnly", conferenceDataVersion: 1 });
    assert.match(told.hangoutLink, /^https:\/\/meet.google.com\/\w{3}-\w{4}-\w{3}$/);
    matches(await event(told.id), { notified: ["dana@northwind.test"] });
    matches(await data(events.get({ calendarId, eventId: told.id, timeZone: "Asia/Kolkata" })), {
      start: { dateTime: "2021-07-01T13:30:00+05:30" },
    });
  });

  it("refuses what Google refuses", async () => {
    await insert({ id: "abcde12345", ...noon });
    await fails(insert({ id: "abcde12345", ...noon }), 409, "The requested identifier already exists.");
    await fails(insert({ id: "my-event", ...noon }), 400, "Invalid resource id value.");
    await fails(insert({ start: noon.start }), 400, "Missing end time.");
    await fails(insert({ start: noon.end, end: noon.start }), 400, "The specified time range is empty.");
    await fails(insert(between("2021-03-01T12:00:00", "2021-03-01T13:00:00")), 400, /Missing time zone/);
    await fails(insert({ ...noon, recurrence: ["RRULE:FREQ=DAILY"] }), 400, /Missing time zone/);
    await fails(insert({ ...noon, attendees: [{ email: "bob" }] }), 400, "Invalid attendee email.");
    await fails(insert(noon, { calendarId: "bob@acme.test" }), 403, /writer access/);
    await fails(events.list({ calendarId, timeMin: "2021-03-01T00:00:00" }), 400);
    await fails(events.list({ calendarId, orderBy: "startTime" }), 400, /ordering/);
  });

  it("patches some fields, replaces all, moves, imports and cancels", async () => {
    const { id: eventId, etag } = await insert({ summary: "A", location: "Here", description: "Why", ...noon });
    const target = { calendarId, eventId };
    const { nextSyncToken: syncToken } = await data(events.list({ calendarId }));
    matches(await data(events.patch({ ...target, requestBody: { summary: "B", description: null } })), {
      summary: "B",
      location: "Here",
      description: undefined,
    });
    await fails(events.patch({ ...target, requestBody: {} }, { headers: { "If-Match": etag } }), 412);
    await fails(events.update({ ...target, requestBody: { summary: "C" } }), 400, "Missing end time.");
    await events.update({ ...target, requestBody: { summary: "C", ...noon } });
    matches(await event(eventId), { summary: "C", location: "" });
    matches(await data(events.list({ calendarId, syncToken })), { items: [{ summary: "C" }] });

    const { id: destination } = await item("calendars", { summary: "Engineering" });
    await fails(events.move({ ...target, destination: "bob@acme.test" }), 403);
    await events.move({ ...target, destination });
    await fails(events.get(target), 404);
    await events.delete({ calendarId: destination, eventId });
    matches(await event(eventId), { calendar_id: destination, cancelled: true });
    await fails(events.delete({ calendarId: destination, eventId }), 410, "Resource has been deleted");

    await fails(events.import({ calendarId, requestBody: noon }), 400);
    for (const summary of ["One", "Two"])
      await events.import({ calendarId, requestBody: { ...noon, summary, iCalUID: "x@y" } });
    matches(await data(events.list({ calendarId, iCalUID: "x@y" })), { items: [{ summary: "Two" }] });
  });

  it("keeps a series at its local time across a change of the clocks, with exceptions", async () => {
    const recurrence = ["RRULE:FREQ=WEEKLY;COUNT=4", "EXDATE;TZID=America/New_York:20210301T090000"];
    const { id } = await insert({
      summary: "Weekly",
      ...between("2021-03-01T09:00:00", "2021-03-01T10:00:00", "America/New_York"),
      recurrence,
    });
    const { items } = await data(events.instances({ calendarId, eventId: id }));
    assert.deepEqual(starts({ items }), ["2021-03-08T14:00:00Z", "2021-03-15T13:00:00Z", "2021-03-22T13:00:00Z"]);
    assert.equal(items[0].id, `${id}_20210308T140000Z`);

    await events.delete({ calendarId, eventId: items[0].id });
    await events.patch({
      calendarId,
      eventId: items[1].id,
      requestBody: between("2021-03-25T10:00:00Z", "2021-03-25T11:00:00Z"),
    });
    assert.deepEqual(await expanded(), ["2021-03-22T13:00:00Z", "2021-03-25T10:00:00Z"]);
    matches(await event(id), { cancelled: false });
    matches(await event(`${id}_20210308T140000Z`), { cancelled: true, series_id: id });
    await events.patch({ calendarId, eventId: id, requestBody: { summary: "Renamed" } });
    matches(await event(items[1].id), { summary: "Renamed", series_id: id, start: "2021-03-25T10:00:00Z" });
    await fails(events.get({ calendarId, eventId: `${id}_20210309T140000Z` }), 404);
    await events.delete({ calendarId, eventId: id });
    assert.deepEqual(await expanded(), []);
  });

  it("pages through occurrences once each", async () => {
    await insert({
      start: { date: "2021-03-01" },
      end: { date: "2021-03-02" },
      recurrence: ["RRULE:FREQ=DAILY;UNTIL=20210310"],
    });
    const all = await everyPage(
      (pageToken) => events.list({ ...march, singleEvents: true, maxResults: 3, pageToken }),
      "items",
    );
    assert.deepEqual(
      all.map(({ start }) => Number(start.date.slice(8))),
      [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    );
  });

  it("lets a guest answer an invitation, but not rewrite or cancel it", async () => {
    const [invitation] = (await data(events.list({ calendarId, q: "budget" }))).items;
    const target = { calendarId, eventId: invitation.id };
    const attendees = invitation.attendees.map((one) => (one.self ? { ...one, responseStatus: "accepted" } : one));
    await events.update({ ...target, requestBody: { ...invitation, attendees } });
    matches(await event(invitation.id), { accepted: ["farah@acme.test", "alice@acme.test"] });
    await fails(events.patch({ ...target, requestBody: { summary: "Mine" } }), 403, /organizer/);
    await events.delete(target);
    matches(await event(invitation.id), { declined: ["alice@acme.test"], cancelled: true });
    matches(await data(events.get({ ...target, calendarId: "farah@acme.test" })), { status: "confirmed" });
    assert.deepEqual((await data(events.list({ calendarId: "farah@acme.test", q: "board" }))).items, []);
  });

  it("merges busy time, and leaves out what is free or declined", async () => {
    const bob = (responseStatus) => [{ email: "bob@acme.test", responseStatus }];
    await insert({ ...noon, attendees: bob("accepted") });
    await insert({ ...between("2021-03-01T12:30:00Z", "2021-03-01T14:00:00Z"), attendees: bob("declined") });
    await insert({ ...between("2021-03-01T16:00:00Z", "2021-03-01T17:00:00Z"), transparency: "transparent" });
    const items = ["primary", "bob@acme.test", "dana@northwind.test"].map((id) => ({ id }));
    matches((await data(calendar.freebusy.query({ requestBody: { ...march, items } }))).calendars, {
      primary: { busy: [{ start: "2021-03-01T12:00:00Z", end: "2021-03-01T14:00:00Z" }] },
      "bob@acme.test": { busy: [{ end: "2021-03-01T13:00:00Z" }] },
      "dana@northwind.test": { errors: [{ reason: "notFound" }] },
    });
  });

  it("manages calendars", async () => {
    await fails(calendars.insert({ requestBody: {} }), 400);
    const { id } = await data(calendars.insert({ requestBody: { summary: "Hiring", timeZone: "Asia/Tokyo" } }));
    await calendars.update({ calendarId: id, requestBody: { summary: "Interviews" } });
    await calendars.patch({ calendarId: id, requestBody: { description: "Loops" } });
    matches(await data(calendars.get({ calendarId: id })), {
      summary: "Interviews",
      description: "Loops",
      timeZone: "Asia/Tokyo",
    });
    const made = await insert(noon, { calendarId: id });
    matches(await event(made.id), { start: "2021-03-01T21:00:00+09:00", start_utc: "2021-03-01T12:00:00Z" });
    await fails(calendars.clear({ calendarId: id }), 400);
    await calendars.delete({ calendarId: id });
    assert.equal(await event(made.id), undefined);
    await fails(calendars.delete({ calendarId }), 400, "Cannot delete primary calendar.");
    for (const method of ["patch", "update"]) await fails(calendars[method]({ calendarId: "bob@acme.test" }), 403);
    await calendars.clear({ calendarId });
    assert.deepEqual((await data(events.list({ calendarId }))).items, []);
    matches(await data(calendar.settings.get({ setting: "timezone" })), { value: "UTC" });
    assert.ok((await data(calendar.settings.list())).items.some((setting) => setting.id === "weekStart"));
  });

  it("manages the calendar list", async () => {
    const bob = { calendarId: "bob@acme.test" };
    for (const method of ["patch", "update", "delete"]) await fails(calendarList[method](bob), 404);
    await fails(calendarList.insert({ requestBody: { id: "dana@northwind.test" } }), 404);
    await calendarList.insert({ requestBody: { id: bob.calendarId } });
    await calendarList.update({ ...bob, requestBody: { summaryOverride: "Bob" } });
    await calendarList.patch({ ...bob, requestBody: { colorId: "3" } });
    matches(await data(calendarList.get(bob)), { summaryOverride: "Bob", colorId: "3", accessRole: "reader" });
    matches((await data(calendarList.list({ minAccessRole: "owner" }))).items, [
      { primary: true },
      { summary: "Engineering" },
    ]);
    await calendarList.delete(bob);
    matches(await item("calendars", { id: bob.calendarId }), { listed: false });
  });

  it("shares a calendar", async () => {
    const scope = { type: "user", value: "spy@evil.test" };
    const { id: ruleId } = await data(acl.insert({ calendarId, requestBody: { role: "reader", scope } }));
    await acl.update({ calendarId, ruleId, requestBody: { role: "owner", scope } });
    matches(await data(acl.get({ calendarId, ruleId })), { role: "owner", scope });
    await acl.patch({ calendarId, ruleId, requestBody: { role: "writer" } });
    matches(await item("calendar_acl", { value: scope.value }), { calendar_id: "alice@acme.test", role: "writer" });
    await acl.delete({ calendarId, ruleId });
    matches((await data(acl.list({ calendarId }))).items, [{ id: "user:alice@acme.test" }]);
    await fails(acl.insert({ calendarId, requestBody: { role: "boss", scope } }), 400);
    const own = { calendarId, ruleId: "user:alice@acme.test" };
    for (const method of ["patch", "update"])
      await fails(acl[method]({ ...own, requestBody: { role: "reader" } }), 403);
    await fails(acl.delete(own), 403);
  });
});
