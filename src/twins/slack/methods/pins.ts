import { refusal } from "../errors.ts";
import { methodsOn } from "../method.ts";
import { readableChannel } from "../workspace/channels.ts";
import { changeMessage, isNotice } from "../workspace/messages.ts";
import { nowSeconds } from "../workspace/stamps.ts";
import { itemIn, presentItem } from "./reactions.ts";

const method = methodsOn("pins");
const MOST_PINS = 100;

export const pinMethods = [
  method("pins.add", { op: "update", scope: "pins:write" }, (call, args) => {
    const message = itemIn(call, args, "write");
    if (message.pin !== null) throw refusal("already_pinned");
    if (isNotice(message)) throw refusal("not_pinnable");
    if (call.state.messages.countBy("pinned", message.channel) >= MOST_PINS) throw refusal("too_many_pins");
    changeMessage(call, message, { pin: { user: call.actor.user, created: nowSeconds(call) } });
  }),

  method("pins.remove", { op: "update", scope: "pins:write" }, (call, args) => {
    const message = itemIn(call, args, "write");
    if (message.pin === null) throw refusal("no_pin");
    changeMessage(call, message, { pin: null });
  }),

  method("pins.list", { op: "read", scope: "pins:read" }, (call, args) => ({
    items: call.state.messages
      .by("pinned", readableChannel(call, args.required("channel")).id)
      .toSorted((a, b) => (b.pin?.created ?? 0) - (a.pin?.created ?? 0))
      .map((message) => ({
        ...presentItem(call, message),
        created: message.pin?.created,
        created_by: message.pin?.user,
      })),
  })),
];
