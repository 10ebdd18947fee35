import type { GoogleScope } from "./entities.ts";

const CATEGORIES = ["PERSONAL", "SOCIAL", "PROMOTIONS", "UPDATES", "FORUMS"].map((name) => `CATEGORY_${name}`);
const SYSTEM_LABELS = [
  "CHAT",
  "SENT",
  "INBOX",
  "IMPORTANT",
  "TRASH",
  "DRAFT",
  "SPAM",
  "STARRED",
  "UNREAD",
  ...CATEGORIES,
];

/** What a new Google account has. */
export function setUp({ state }: GoogleScope): void {
  state.account.put({ email: "alice@acme.test", name: "Alice Chen" });
  for (const id of SYSTEM_LABELS) state.labels.put({ id, name: id, type: "system" });
  state.mailSettings.put({ name: "autoForwarding", value: { enabled: false } });
  state.mailSettings.put({ name: "vacation", value: { enableAutoReply: false } });
  state.mailSettings.put({ name: "sendAs", value: { displayName: "", replyToAddress: "", signature: "" } });
}
