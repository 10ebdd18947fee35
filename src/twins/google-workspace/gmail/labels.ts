import { z } from "zod";
import type { GoogleScope, GoogleState } from "../entities.ts";
import { invalidArgument, refusal } from "../errors.ts";
import type { Label } from "./entities.ts";

const hexColor = z.string().regex(/^#[0-9a-f]{6}$/i);

export const LabelInput = z.object({
  name: z.string().default(""),
  messageListVisibility: z.enum(["show", "hide"]).default("show"),
  labelListVisibility: z.enum(["labelShow", "labelShowIfUnread", "labelHide"]).default("labelShow"),
  color: z.object({ textColor: hexColor, backgroundColor: hexColor }).optional(),
});

export function requireUserLabel(state: GoogleState, id: string, action: string): Label {
  const label = state.labels.require(id);
  if (label.type === "system") throw invalidArgument(`Invalid ${action} request`);
  return label;
}

/** Creates a label, or replaces the one with this id. */
export function saveLabel({ state, ids }: GoogleScope, input: z.output<typeof LabelInput>, id?: string): Label {
  const name = input.name.trim();
  const clash = state.labels.all().find((label) => label.id !== id && label.name.toLowerCase() === name.toLowerCase());
  if (name === "" || name.length > 225 || clash?.type === "system") throw invalidArgument("Invalid label name");
  if (clash) throw refusal(409, "aborted", "Label name exists or conflicts");
  return state.labels.put({ id: id ?? `Label_${ids.next("label")}`, ...input, name, type: "user" });
}

/** Labels are named by id. Passing a label's name is the usual mistake. */
export function checkLabelIds(state: GoogleState, labelIds: readonly string[]): void {
  const unknown = labelIds.find((id) => state.labels.get(id) === undefined);
  if (unknown !== undefined) throw invalidArgument(`Invalid label: ${unknown}`);
}
