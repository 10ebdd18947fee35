import { accountOf } from "../account.ts";
import { entityNotFound, invalidArgument } from "../errors.ts";
import { parseBody, patched } from "../http/input.ts";
import { creates, deletes, operations, reads, updates } from "../http/operations.ts";
import { pageOf, unlessEmpty } from "../http/pages.ts";
import type { Message } from "./entities.ts";
import { LabelInput, requireUserLabel, saveLabel } from "./labels.ts";
import { historyIdOf, relabel } from "./mailbox.ts";
import { renderBrief } from "./render.ts";

function threadCount(messages: Message[]): number {
  return new Set(messages.map(({ threadId }) => threadId)).size;
}

const labelRoutes = operations("gmail.users.labels", "gmail_labels", {
  list: reads(({ state }) => ({ labels: state.labels.all() })),
  get: reads(({ state, param }) => {
    const label = state.labels.require(param("id"));
    const all = state.messages.all().filter(({ labelIds }) => labelIds.includes(label.id));
    const unread = all.filter(({ labelIds }) => labelIds.includes("UNREAD"));
    const threads = { threadsTotal: threadCount(all), threadsUnread: threadCount(unread) };
    return { ...label, messagesTotal: all.length, messagesUnread: unread.length, ...threads };
  }),
  create: creates((call) => saveLabel(call, parseBody(LabelInput, call.body))),
  update: updates((call) => {
    const { id } = requireUserLabel(call.state, call.param("id"), "update");
    return saveLabel(call, parseBody(LabelInput, call.body), id);
  }),
  patch: updates((call) => {
    const label = requireUserLabel(call.state, call.param("id"), "update");
    return saveLabel(call, parseBody(LabelInput, patched(label, call.body)), label.id);
  }),
  delete: deletes(({ state, param }) => {
    const { id } = requireUserLabel(state, param("id"), "delete");
    for (const message of state.messages.all()) relabel(state, message, { removeLabelIds: [id] });
    state.labels.delete(id);
  }),
});

const profileRoutes = operations("gmail.users", "gmail_messages", {
  getProfile: reads(({ state }) => ({
    emailAddress: accountOf(state).email,
    messagesTotal: state.messages.count(),
    threadsTotal: state.threads.count(),
    historyId: String(historyIdOf(state)),
  })),
  "history.list": reads(({ state, query }) => {
    const start = Number(query.text("startHistoryId"));
    if (!Number.isInteger(start)) throw invalidArgument("Missing/invalid parameter: startHistoryId");
    if (start > historyIdOf(state)) throw entityNotFound();
    const [types, labelId] = [query.list("historyTypes"), query.text("labelId")];
    const found = state.history
      .all()
      .filter(
        ({ id, change }) => id > start && (types.length === 0 || types.includes(change.replace(/s(?=[A-Z])/, ""))),
      )
      .filter(({ message, labelIds = [] }) => !labelId || [...message.labelIds, ...labelIds].includes(labelId));
    const paging = { token: query.text("pageToken"), size: query.size("maxResults", 100, 500) };
    const { items, nextPageToken } = pageOf(found, { ...paging, rank: ({ id }) => [id] });
    const history = items.map(({ id, change, message, labelIds }) => ({
      id: String(id),
      messages: [{ id: message.id, threadId: message.threadId }],
      [change]: [{ message: renderBrief(message), labelIds }],
    }));
    return { history: unlessEmpty(history), nextPageToken, historyId: String(historyIdOf(state)) };
  }),
});

export const mailboxRoutes = [...labelRoutes, ...profileRoutes];
