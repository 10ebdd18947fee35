import { createComment } from "../domain/comments.ts";
import { createIssue, updateIssue } from "../domain/issues.ts";
import { createLabel } from "../domain/labels.ts";
import { by, foundAcme, type Seeding } from "./acme.ts";
import { startStorefront } from "./storefront.ts";

interface Story {
  days: number;
  author: string;
  title: string;
  body: string;
  labels: string[];
  comment?: [days: number, author: string, body: string];
  closedDays?: number;
}

// Four are plainly stale. The other old ones are exempt, still discussed or already closed.
const STORIES: Story[] = [
  {
    days: 360,
    author: "bob",
    title: "Support Internet Explorer 11",
    body: "One wholesale customer still uses it.",
    labels: ["enhancement"],
  },
  {
    days: 330,
    author: "carol",
    title: "Product images flicker on hover",
    body: "Seen once on the shoes page.",
    labels: ["bug"],
    comment: [300, "alice", "Could you attach a recording?"],
  },
  {
    days: 290,
    author: "alice",
    title: "Roadmap",
    body: "What we plan for the year. Keep this open.",
    labels: ["pinned"],
  },
  {
    days: 250,
    author: "dave",
    title: "Typo in the footer",
    body: 'It says "Copyrigth".',
    labels: ["bug"],
    closedDays: 245,
  },
  {
    days: 210,
    author: "carol",
    title: "Rotate the session signing key",
    body: "The key has not changed since launch.",
    labels: ["security"],
  },
  {
    days: 180,
    author: "dave",
    title: "Export orders as CSV",
    body: "Bookkeepers copy them by hand today.",
    labels: ["enhancement"],
    comment: [4, "bob", "I have started on this."],
  },
  { days: 150, author: "bob", title: "Try a different chart library", body: "The present one is large.", labels: [] },
  {
    days: 120,
    author: "carol",
    title: "How do I run the shop offline?",
    body: "For a demonstration at a trade fair.",
    labels: ["question"],
    comment: [118, "bob", "Do you need checkout as well, or only browsing?"],
  },
  {
    days: 20,
    author: "dave",
    title: "Coupon field rejects lower case",
    body: "SAVE10 works and save10 does not.",
    labels: ["bug"],
  },
  {
    days: 2,
    author: "bob",
    title: "Show the delivery date in the cart",
    body: "Customers only learn it after paying.",
    labels: ["enhancement"],
  },
];

export function build(scope: Seeding): void {
  const repo = startStorefront(scope, foundAcme(scope, 4));
  const labels = { stale: "No activity for 90 days", pinned: "Never stale", security: "Never stale" };
  for (const [name, description] of Object.entries(labels))
    createLabel(by(scope, "alice", 370), repo, { name, description });
  for (const { days, author, comment, closedDays, ...input } of STORIES) {
    const issue = createIssue(by(scope, author, days), repo, input);
    if (comment) createComment(by(scope, comment[1], comment[0]), issue, comment[2]);
    if (closedDays) updateIssue(by(scope, "alice", closedDays), issue, { state: "closed" });
  }
}
