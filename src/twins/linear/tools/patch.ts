import { z } from "zod";
import { invalidArgument } from "../errors.ts";

const filled = z.string().min(1);

const Edit = z.discriminatedUnion("op", [
  z.object({
    op: z.literal("replace"),
    old_string: filled,
    new_string: z.string(),
    replace_all: z.boolean().optional(),
  }),
  z.object({ op: z.enum(["insert_before", "insert_after"]), anchor: filled, text: filled }),
  z.object({ op: z.enum(["prepend", "append"]), text: filled }),
  z.object({ op: z.literal("replace_range"), from: filled, to: filled, new_string: z.string() }),
]);

export const patch = z
  .array(Edit)
  .min(1)
  .max(50)
  .optional()
  .describe("Edits to the present text, in order, in place of all of it. Each anchor must match exactly once");

/** The text before and after the one place where the anchor is. */
function around(text: string, anchor: string): [before: string, after: string] {
  const [before = "", after, ...more] = text.split(anchor);
  if (after === undefined || more.length > 0) throw invalidArgument("patch", `must match "${anchor}" exactly once`);
  return [before, after];
}

function edited(text: string, edit: z.output<typeof Edit>): string {
  switch (edit.op) {
    case "prepend":
      return edit.text + text;
    case "append":
      return text + edit.text;
    case "insert_before":
      return around(text, edit.anchor).join(edit.text + edit.anchor);
    case "insert_after":
      return around(text, edit.anchor).join(edit.anchor + edit.text);
    case "replace": {
      const everywhere = edit.replace_all && text.includes(edit.old_string);
      return (everywhere ? text.split(edit.old_string) : around(text, edit.old_string)).join(edit.new_string);
    }
    case "replace_range": {
      const [before, rest] = around(text, edit.from);
      return before + edit.new_string + edit.to + around(rest, edit.to)[1];
    }
  }
}

/** The new text of a save: the whole that was given, or `present` with the edits. It is undefined for a new record. */
export function textToSave(
  whole: string | undefined,
  edits: z.output<typeof patch>,
  present: string | null | undefined,
): string | undefined {
  if (edits === undefined) return whole;
  if (present === undefined || whole !== undefined) {
    throw invalidArgument("patch", "is only valid in an update, in place of the whole text");
  }
  return edits.reduce(edited, present ?? "");
}
