import type { History } from "./history.ts";

/** The people whom every seed has. Alice installed the app. Returns their handles. */
export function hireStaff(past: History): string[] {
  return [
    past.person("Alice Chen", "Engineering Manager", { is_admin: true }),
    past.person("Bob Martinez", "Backend Engineer", { tz: "America/Chicago" }),
    past.person("Carol Okafor", "Frontend Engineer", { tz: "Europe/London" }),
    past.person("David Lindqvist", "Site Reliability Engineer", { tz: "Europe/Stockholm" }),
    past.person("Elena Rossi", "Product Designer", { tz: "Europe/Rome" }),
    past.person("Farid Haddad", "Product Manager", { tz: "America/Los_Angeles" }),
    past.person("Grace Nakamura", "Support Lead"),
    past.person("Hugo Pereira", "QA Engineer", {
      presence: "away",
      status_text: "Back on Monday",
      status_emoji: ":palm_tree:",
    }),
  ];
}
