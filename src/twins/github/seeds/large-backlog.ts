import { createComment } from "../domain/comments.ts";
import { createIssue, updateIssue } from "../domain/issues.ts";
import { createLabel } from "../domain/labels.ts";
import { createMilestone } from "../domain/milestones.ts";
import { timestamp } from "../time.ts";
import { by, foundAcme, type Seeding } from "./acme.ts";
import { startStorefront } from "./storefront.ts";

const PEOPLE = ["alice", "bob", "carol", "dave", "erin"];

const PAGES = [
  "checkout page",
  "cart drawer",
  "product gallery",
  "search page",
  "order history",
  "address book",
  "wishlist",
  "returns form",
  "sign-up form",
  "gift card page",
  "store locator",
  "review form",
  "invoice view",
  "size guide",
  "newsletter settings",
];

/** Each is a title, a body and a label. PAGE stands for a page. */
const TOPICS = [
  [
    "The PAGE is blank after going back",
    "Open the PAGE, follow any link and press Back. Nothing is drawn until a reload.",
    "bug",
  ],
  [
    "Translate the PAGE into French",
    "The Canadian launch needs every string of the PAGE in the French catalogue.",
    "enhancement",
  ],
  [
    "The PAGE cannot be used with a keyboard",
    "Focus gets stuck on the first control of the PAGE, and Tab does nothing.",
    "bug",
  ],
  [
    "Document the events that the PAGE sends",
    "Marketing keeps asking which analytics events come from the PAGE.",
    "documentation",
  ],
  [
    "The PAGE takes six seconds on a slow connection",
    "The PAGE downloads 2 MB of scripts before it shows anything.",
    "performance",
  ],
  ["Show a placeholder while the PAGE loads", "The layout of the PAGE jumps when its data arrives.", "enhancement"],
  ["The PAGE overflows on small phones", "At 320 pixels the PAGE scrolls sideways and hides its main button.", "bug"],
  [
    "Can the PAGE be embedded in another site?",
    "A reseller would like to show our PAGE in a frame. Is that supported?",
    "question",
  ],
  [
    "The PAGE loses input when the session expires",
    "After an idle hour, the PAGE sends you to sign in and forgets what you typed.",
    "bug",
  ],
  [
    "Add browser tests for the PAGE",
    "Two recent regressions in the PAGE were found by customers first.",
    "good first issue",
  ],
] as const;

const REMARKS = [
  "Two more customers wrote in about this.",
  "Still true on today's build.",
  "I can take this after the current milestone.",
];
const PRIORITIES = ["priority: high", "priority: medium", "priority: low"];

export function build(scope: Seeding): void {
  const repo = startStorefront(scope, foundAcme(scope, PEOPLE.length));
  const lead = by(scope, "alice", 320);
  for (const name of ["performance", ...PRIORITIES]) createLabel(lead, repo, { name, color: "fbca04" });
  for (const [title, days] of [
    ["v1.1", -14],
    ["v1.2", -60],
    ["v2.0", -180],
  ] as const) {
    createMilestone(lead, repo, { title, dueOn: timestamp(scope.clock.ago({ days })) });
  }
  const person = (at: number): string => PEOPLE[at % PEOPLE.length] ?? "alice";

  // The step shares no factor with the 150 pairs, so each comes once and neighbours differ.
  const pairs = PAGES.flatMap((page) => TOPICS.map((topic) => topic.map((text) => text.replace("PAGE", page))));
  for (let at = 0; at < pairs.length; at++) {
    const [title = "", body, label = ""] = pairs[(at * 37) % pairs.length] ?? [];
    const age = 2 * (pairs.length - at);
    const isTriaged = at % 7 !== 6;
    const issue = createIssue(by(scope, person(at + (at >> 2)), age), repo, {
      title,
      body,
      labels: isTriaged ? [label, PRIORITIES[(at >> 1) % 3] ?? label] : [],
      assignees: isTriaged && at % 3 === 0 ? [person(at)] : [],
      milestone: isTriaged && at % 4 < 3 ? (at % 4) + 1 : null,
    });
    if (at % 4 === 1) createComment(by(scope, person(at + 2), age - 0.5), issue, REMARKS[at % 3] ?? "");
    if (Math.floor(at / 3) % 5 === 1)
      updateIssue(by(scope, "alice", age - 1), issue, {
        state: "closed",
        stateReason: at % 9 === 0 ? "not_planned" : "completed",
      });
  }
}
