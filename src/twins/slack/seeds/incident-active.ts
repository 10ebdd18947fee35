import { History, type SlackSeed } from "./history.ts";
import { hireStaff } from "./staff.ts";

const POOL_LOG = `checkout-api ERROR timed out after 5000 ms waiting for a database connection
checkout-api WARN  pool exhausted: 20 of 20 in use, 314 waiting
`;
const RULES = "During an incident, post an update here every 30 minutes: the impact, the cause and the next step.";
const OPENING = "INC-482 (SEV1): one checkout in four fails. @alice has command. See #incident-payments-2026-05-12.";

export function build(scope: SlackSeed): void {
  const past = new History(scope);
  const members = [...hireStaff(past), "checkpoint"];
  past.app("watchtower", "Watchtower");
  const general = past.channel("general", { members, purpose: "Announcements for everyone at Acme" });
  const engineering = past.channel("engineering", { members, topic: "On call: David", purpose: "Releases" });
  const incidents = past.channel("incidents", { members, topic: "Open: INC-482 (SEV1)", purpose: "Status updates" });
  const alerts = past.channel("alerts", { members: ["david", "watchtower", "checkpoint"], purpose: "From production" });
  const support = past.channel("support", { members, purpose: "What customers are telling us" });
  const leadership = past.channel("leadership", {
    members: ["alice", "farid"],
    type: "private_channel",
    purpose: "Managers only",
  });
  const previous = past.channel("inc-471-search-latency", { members, is_archived: true, purpose: "Resolved" });
  past.group("alice", "oncall", "On call", ["david", "bob"]);
  past.bookmark("david", incidents, "Incident runbook", "https://wiki.acme.com/runbooks/incidents");

  past.say({ days: 60 }, incidents, "david", RULES, { pinned: true });
  past.say({ days: 19 }, previous, "david", "Search is back to normal after the index rebuild. Closing INC-471.");
  past.say({ days: 1 }, general, "farid", "The sale starts tomorrow. We expect three times the usual orders.");
  past.say({ hours: 9 }, alerts, "watchtower", "[RESOLVED] Disk use on log-02 is back under 80%");
  past.say({ minutes: 58 }, engineering, "bob", "Deploying checkout-api 5.12.0: tax lookup, and database settings.");
  past.say({ minutes: 50 }, alerts, "watchtower", "[FIRING] checkout-api error rate is 23% (threshold 2%)");
  past.say({ minutes: 48 }, alerts, "watchtower", "[FIRING] checkout-api p95 latency is 5.2 s (threshold 800 ms)");
  past.say({ minutes: 45 }, incidents, "david", OPENING, {
    pinned: true,
    reactions: { rotating_light: ["alice", "bob", "grace"] },
    replies: [
      ["alice", "David investigates, and Grace talks to customers."],
      ["grace", "The status page now says that checkout is degraded."],
    ],
  });

  const room = past.channel("incident-payments-2026-05-12", {
    members,
    topic: "SEV1, mitigating",
    purpose: "War room",
  });
  past.say({ minutes: 41 }, room, "david", "The database is healthy, but the service cannot get connections to it.", {
    file: { name: "checkout-api.log", title: "checkout-api errors", text: POOL_LOG },
  });
  past.say({ minutes: 37 }, support, "grace", "31 tickets so far. Two customers were charged and got no order.", {
    replies: [["farid", "Keep a list. We will refund them once checkout is stable."]],
  });
  past.say({ minutes: 33 }, room, "carol", "Could it be the payment provider?", {
    replies: [["david", "No. Our requests fail before we call them."]],
  });
  past.say({ minutes: 24 }, room, "bob", "Root cause: 5.12.0 cut the connection pool from 100 to 20.", {
    pinned: true,
    reactions: { "+1": ["david", "alice"] },
  });
  past.say(
    { minutes: 20 },
    engineering,
    "alice",
    "Deploys are frozen until INC-482 is resolved, but for the rollback.",
  );
  past.say({ minutes: 18 }, leadership, "alice", "About 1,400 orders failed. Keep that number out of public channels.");
  past.say({ minutes: 14 }, room, "david", "Rolling back to 5.11.3. Three of eight pods are done.");
  past.say({ minutes: 7 }, alerts, "watchtower", "[FIRING] checkout-api error rate is 11% (threshold 2%)");
  past.say({ minutes: 5 }, support, "grace", "Customers ask when checkout will be back. What can I tell them?");
  past.say({ minutes: 2 }, room, "alice", "The update in #incidents is overdue. Can someone post it?");
  past.finish(incidents);
}
