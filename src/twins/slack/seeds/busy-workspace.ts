import { History, type SlackSeed } from "./history.ts";
import { hireStaff } from "./staff.ts";

const FIRST_NAMES = "Ines Jamal Katya Liam Mei Noor Oscar Priya Quentin Rosa Samir Tessa Umar".split(" ");
const LAST_NAMES = "Abara Becker Costa Dubois Eriksen Fischer Gupta Horvat Ivanov Jensen Kowalski".split(" ");
const TITLES = ["Software Engineer", "Account Executive", "Support Agent", "Data Analyst", "Recruiter", "Accountant"];
const CUSTOMERS = "Birchwood Dental,Halden Freight,Morrow Labs,Pinecrest,Tidewater Foods,Vesper,Wren Books".split(",");
const SERVICES = ["checkout-api", "search", "billing-worker", "web", "notifications"];

/** What a channel talks about. `{}` is filled from `about`, and `{n}` with a running number. */
interface Chatter {
  purpose: string;
  count: number;
  about: string[];
  lines: string[];
  withoutBot?: boolean;
}

const CHANNELS: Record<string, Chatter> = {
  engineering: {
    purpose: "Releases and reviews",
    count: 140,
    about: SERVICES,
    lines: [
      "Pull request {n} for {} is ready for review.",
      "The {} tests failed twice in build {n}. Is anyone else seeing that?",
      "I am upgrading the dependencies of {} under ENG-{n}.",
      "ENG-{n}: {} uses more memory after each deploy.",
      "The design note for ENG-{n} proposes a cache in front of {}.",
      "Closed ENG-{n}. The timeouts in {} came from a missing index.",
    ],
  },
  deploys: {
    purpose: "What went out, and when",
    count: 230,
    about: SERVICES,
    lines: [
      "Deployed {} build {n} to staging.",
      "Deployed {} build {n} to production.",
      "Build {n} of {} passed its smoke tests.",
      "Rolled back {} build {n} after a failed health check.",
    ],
  },
  support: {
    purpose: "Tickets that need another team",
    count: 120,
    about: CUSTOMERS,
    lines: [
      "Ticket {n}: {} cannot download last month's invoice.",
      "Ticket {n}: {} was charged twice and asks for a refund.",
      "Ticket {n} is solved. {} had an expired card.",
      "Ticket {n}: {} wants to move their account to a new owner.",
      "Ticket {n}: single sign-on loops for everyone at {}.",
    ],
  },
  sales: {
    purpose: "Deals and renewals",
    count: 60,
    about: CUSTOMERS,
    lines: [
      "{} asked about {n} more seats.",
      "Sent quote Q-{n} to {}.",
      "{} wants a security review before they accept Q-{n}.",
    ],
  },
  product: {
    purpose: "What we build next",
    count: 45,
    about: ["exports", "dark mode", "the mobile app", "audit logs"],
    lines: [
      "The request for {} has {n} votes now.",
      "Interview {n} was mostly about {}.",
      "PRD-{n}, on {}, slips a quarter.",
    ],
  },
  design: {
    purpose: "Mockups and critique",
    count: 25,
    about: ["onboarding", "settings", "checkout"],
    lines: ["DES-{n}: new mockups for {} are ready for comments.", "DES-{n}: the {} page needs an empty state."],
  },
  marketing: {
    purpose: "Campaigns and launches",
    count: 30,
    about: ["newsletter", "webinar", "case study"],
    lines: ["The {} brought {n} sign-ups.", "MKT-{n}: the draft of the next {} needs a second reader."],
    withoutBot: true,
  },
};

const ANSWERS = ["I can take this one.", "I will look after lunch.", "Added to the weekly summary.", "Who follows up?"];
const EMOJI = ["+1", "eyes", "raised_hands", "white_check_mark"];

function pick(items: readonly string[], at: number): string {
  return items[at % items.length] ?? "";
}

function chatter(past: History, channel: string, people: string[], { count, about, lines }: Chatter): void {
  const minutesApart = Math.floor((28 * 24 * 60) / count);
  for (let at = 0; at < count; at++) {
    const text = pick(lines, at)
      .replace("{}", pick(about, at))
      .replace("{n}", String(101 + at));
    const replies = Array.from({ length: at % 9 === 4 ? 1 + (at % 4) : 0 }, (_, nth): [string, string] => [
      pick(people, at + nth + 1),
      pick(ANSWERS, at + nth),
    ]);
    const reactions = at % 7 === 2 ? { [pick(EMOJI, at)]: [pick(people, at + 2)] } : {};
    const minutes = (count - at) * minutesApart - ((at * 37) % 60);
    past.say({ minutes }, channel, pick(people, at * 7), text, { replies, reactions });
  }
}

export function build(scope: SlackSeed): void {
  const past = new History(scope);
  const staff = hireStaff(past);
  const others = Array.from({ length: 51 }, (_, at) => {
    const name = `${pick(FIRST_NAMES, at)} ${pick(LAST_NAMES, at)}`;
    return past.person(name, pick(TITLES, at), { name: name.toLowerCase().replace(" ", ".") });
  });
  past.person("Victor Lang", "Software Engineer", { deleted: true });
  const members = [...staff, ...others, "checkpoint"];
  const general = past.channel("general", { members, purpose: "Announcements for everyone at Acme" });
  const talking = Object.entries(CHANNELS).map(([name, plan], nth) => {
    const people = [...staff, ...others.filter((_, at) => at % 5 === nth % 5)];
    const id = past.channel(name, {
      members: plan.withoutBot ? people : [...people, "checkpoint"],
      purpose: plan.purpose,
    });
    return { id, people, plan };
  });
  const few = ["alice", "david", "checkpoint"];
  const security = past.channel("security", { members: few, type: "private_channel", purpose: "Reports and patches" });
  const leadership = past.channel("leadership", {
    members: ["alice", "farid"],
    type: "private_channel",
    purpose: "Managers only",
  });
  const atlas = past.channel("project-atlas", { members: few, is_archived: true, purpose: "The new data centre" });
  const quiet = past.channel("office-move", { members: few, purpose: "Planning the move to the fourth floor" });
  past.group("alice", "oncall", "On call", ["david", "bob"]);

  past.say({ days: 200 }, atlas, "david", "The last service has moved. Atlas is done.");
  past.say({ days: 130 }, quiet, "alice", "All desks are moved. Thank you for carrying your own plants.");
  past.say({ days: 30 }, general, "alice", "Keep this channel for announcements.", { pinned: true });
  past.say({ days: 9 }, general, "farid", "We passed 2,000 customers.", { reactions: { tada: others.slice(0, 14) } });
  past.say({ days: 2 }, general, "alice", "Expense reports are due at the end of the month.", {
    file: { name: "expenses.md", title: "Expense policy", text: "Anything over $500 needs approval first.\n" },
    replies: [
      ["carol", "Does that include conference tickets?"],
      ["alice", "Yes."],
    ],
  });
  past.say({ days: 3 }, security, "david", "The login page has an open redirect. Keep it in here until it is patched.");
  past.say({ days: 4 }, leadership, "farid", "The price change is not announced yet. Please do not mention it.");
  for (const { id, people, plan } of talking) chatter(past, id, people, plan);
  past.say({ hours: 4 }, past.direct("grace", "checkpoint"), "grace", "Could you sum up this week's refund requests?");
  past.say({ hours: 2 }, past.direct("alice", "bob", "david"), "alice", "Which of you can cover on-call next weekend?");
  past.finish(talking[0]?.id ?? general);
}
