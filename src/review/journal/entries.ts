import { z } from "zod";
import { FAILURE_KINDS } from "../failure.ts";
import { EFFECT_KINDS } from "../result.ts";

/** The SHA-256 of a text. For what a replay needs, the text is stored beside the journal under that name. */
const digest = z.string().regex(/^[0-9a-f]{64}$/);
const folders = z.array(z.string().nullable());
const failure = z.strictObject({ kind: z.enum(FAILURE_KINDS), message: z.string(), line: z.int().optional() });
/** Who runs a stage and until when at most, which tells a stage that is running from one that crashed. */
const runner = z.strictObject({ pid: z.int().positive(), scope: z.string(), until: z.number() });

const decision = z.strictObject({
  type: z.literal("checkpoint-review-decision"),
  review_id: z.string(),
  project: z.string(),
  source: digest,
  context: digest,
  /** The hash of the checkpoint's entry, and so of everything before it. */
  digest,
  verdict: z.enum(["approved", "rejected"]),
  note: z.string().optional(),
  decided_at: z.string(),
  signature: z.strictObject({ alg: z.literal("ed25519"), public_key: z.string(), value: z.string() }),
});

export const eventSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("start"),
    project: z.string(),
    file: z.string(),
    source: digest,
    input: digest,
    reach: z.strictObject({ read: folders, write: folders }),
    /** If so, taking the list out of checkpoint.toml does not hand the run to the local key. */
    reviewers_listed: z.boolean(),
    runner,
  }),
  z.strictObject({
    kind: z.literal("intent"),
    effect: z.enum(EFFECT_KINDS),
    line: z.int(),
    target: z.string(),
    sent: digest.optional(),
  }),
  z.strictObject({
    kind: z.literal("outcome"),
    received: digest.optional(),
    content_type: z.string().optional(),
    status: z.int().optional(),
    failure: failure.optional(),
  }),
  z.strictObject({
    kind: z.literal("checkpoint"),
    line: z.int(),
    prompt: z.string(),
    context: digest,
    results: digest,
  }),
  z.strictObject({ kind: z.literal("decision"), decision }),
  z.strictObject({ kind: z.literal("resume"), runner }),
  z.strictObject({
    kind: z.literal("end"),
    result: digest,
    failure: failure.optional(),
    /** The step at which time ran out or a signal came, so that a replay can stop there too. */
    cut_at: z.int().optional(),
  }),
]);

export type JournalEvent = z.infer<typeof eventSchema>;
export type Decision = z.infer<typeof decision>;
export type Runner = z.infer<typeof runner>;

/** `hash` covers the event, its place and time, and the hash of the entry before. */
export type JournalEntry = JournalEvent & { seq: number; at: string; hash: string };
export type EntryOf<Kind extends JournalEvent["kind"]> = Extract<JournalEntry, { kind: Kind }>;
