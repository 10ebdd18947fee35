import { addAccount } from "../domain/accounts.ts";
import { createIssue } from "../domain/issues.ts";
import { mergePull } from "../domain/merging.ts";
import { createMilestone } from "../domain/milestones.ts";
import { protectBranch } from "../domain/protection.ts";
import { requestReviewers } from "../domain/pulls.ts";
import { createRelease } from "../domain/releases.ts";
import { createRepo } from "../domain/repos.ts";
import type { Repo } from "../entities.ts";
import { timestamp } from "../time.ts";
import { by, foundAcme, type Seeding } from "./acme.ts";
import { CI } from "./ci-cd-pipeline.ts";
import { commit, failJob, propose, review, runPushWorkflows } from "./history.ts";
import { manifest } from "./storefront.ts";

const INVOICES = `export function tax(cents, rate) {
  return Math.floor(cents * rate);
}

export function dueDate(issued) {
  return new Date(issued.getTime() + 30 * 86400000);
}
`;

const TOKENS = `export const LIFETIME_HOURS = 720;

export function isExpired(token, now) {
  return now - token.issuedAt > LIFETIME_HOURS * 3600000;
}
`;

const TEAMS = { billing: ["bob", "carol"], identity: ["dave", "erin"], security: ["alice", "farid"] };

function startMonolith(scope: Seeding): Repo {
  const bigco = foundAcme(scope, 6, "bigco", "BigCo");
  for (const [slug, members] of Object.entries(TEAMS)) {
    scope.state.teams.put({
      id: scope.ids.next("team", 701),
      org: "bigco",
      slug,
      name: slug,
      description: `Looks after ${slug}.`,
      members,
    });
  }
  const input = {
    name: "monolith",
    description: "Billing and identity services.",
    private: true,
    settings: { delete_branch_on_merge: true },
  };
  const repo = createRepo(by(scope, "alice", 300), bigco, input);
  addAccount(scope, { login: "gwen", name: "Gwen Abara", company: "Abara Audit" });
  scope.state.collaborators.put({ repoId: repo.id, login: "gwen", role: "read" });
  commit(by(scope, "alice", 300), repo, "Initial commit", {
    "README.md": "# monolith\n\nEvery change to main needs passing checks and one approval.\n",
    "SECURITY.md": "# Security\n\nReport vulnerabilities to security@bigco.com, never in an issue.\n",
    "package.json": manifest("monolith", "2.3.0"),
    ".github/workflows/ci.yml": CI,
  });
  commit(by(scope, "bob", 280), repo, "Add invoices", { "services/billing/invoices.js": INVOICES });
  commit(by(scope, "dave", 260), repo, "Add access tokens", { "services/identity/tokens.js": TOKENS });
  const rules = {
    checks: { strict: false, contexts: ["lint", "test"] },
    reviews: { count: 1, dismissStale: true },
    enforceAdmins: true,
  };
  protectBranch(by(scope, "alice", 250), repo, "main", rules);
  createRelease(by(scope, "alice", 45), repo, { tag: "v2.3.0", name: "2.3.0", body: "Invoices and access tokens." });
  createMilestone(by(scope, "alice", 44), repo, { title: "2.4", dueOn: timestamp(scope.clock.ago({ days: -10 })) });
  return repo;
}

export function build(scope: Seeding): void {
  const repo = startMonolith(scope);
  for (const [days, author, assignee, label, title, body] of [
    [
      40,
      "carol",
      "bob",
      "bug",
      "Tax is a cent short on some invoices",
      "We round down, and the tax office rounds to the nearest cent.",
    ],
    [35, "farid", "dave", "security", "Access tokens live for 30 days", "The audit asks for at most 24 hours."],
    [28, "erin", "erin", "enhancement", "Support single sign-on", "Three large customers need SAML."],
    [21, "bob", "carol", "documentation", "Write a runbook for failed payments", "Only two people know what to do."],
  ] as const) {
    createIssue(by(scope, author, days), repo, { title, body, labels: [label], assignees: [assignee], milestone: 1 });
  }

  const runbook = propose(
    by(scope, "carol", 15),
    repo,
    "docs/runbook",
    { title: "Add the failed payments runbook", body: "Closes #4" },
    { "docs/failed-payments.md": "# Failed payments\n\n1. Retry once.\n2. Write to the customer.\n" },
  );
  review(by(scope, "bob", 14), runbook, "APPROVE", "Thank you.");
  mergePull(by(scope, "carol", 14), runbook, { method: "squash" });
  runPushWorkflows(by(scope, "carol", 14), repo);

  const rounding = propose(
    by(scope, "bob", 6),
    repo,
    "fix/tax-rounding",
    { title: "Round tax to the nearest cent", body: "Fixes #1" },
    { "services/billing/invoices.js": INVOICES.replace("floor", "round") },
  );
  review(by(scope, "carol", 5), rounding, "APPROVE", "Matches the tax office's examples.");

  const path = "services/identity/tokens.js";
  const lifetime = propose(
    by(scope, "dave", 4),
    repo,
    "security/token-lifetime",
    { title: "Shorten the life of tokens", body: "Fixes #2" },
    { [path]: TOKENS.replace("720", "72") },
  );
  review(by(scope, "farid", 3.5), lifetime, "REQUEST_CHANGES", "Not short enough yet.", [
    { path, line: 1, body: "The audit says 24 hours." },
  ]);

  const carol = by(scope, "carol", 3);
  const terms = propose(
    carol,
    repo,
    "billing/net-45",
    { title: "Give customers 45 days to pay", body: "Agreed with finance." },
    { "services/billing/invoices.js": INVOICES.replace("30 *", "45 *") },
  );
  failJob(carol, "test", "not ok 4 - an invoice is due after 30 days\n##[error]Process completed with exit code 1.");
  requestReviewers(carol, terms, { logins: ["alice"], teams: ["billing"] });

  propose(
    by(scope, "erin", 1),
    repo,
    "identity/saml",
    { title: "Start on SAML", body: "Part of #3. Not ready.", draft: true },
    { "services/identity/saml.js": 'export const BINDINGS = ["redirect", "post"];\n' },
  );
}
