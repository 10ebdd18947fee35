import { createRelease } from "../domain/releases.ts";
import { jobsOf, settleJob } from "../domain/workflow-runs.ts";
import { dispatchWorkflow, workflowFor } from "../domain/workflow-triggers.ts";
import { by, foundAcme, type Seeding } from "./acme.ts";
import { commit, failJob, propose } from "./history.ts";
import { CART, README, SESSION, startStorefront } from "./storefront.ts";

export const CI = `name: ci
on:
  push:
    branches: [main]
  pull_request:
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npx eslint .
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm test
`;

const DEPLOY = `name: deploy
on:
  workflow_dispatch:
    inputs:
      environment:
        type: choice
        options: [staging, production]
        required: true
jobs:
  deploy:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Upload the site
        run: npx acme-deploy
`;

const BROKEN_TEST = `not ok 2 - orders of $50 ship free
  location: test/cart.test.js:9:1
  error: Expected values to be strictly equal: 5499 !== 5000
##[error]Process completed with exit code 1.`;

const NETWORK_FAILURE = `npm error code ETIMEDOUT
npm error network request for eslint failed
##[error]Process completed with exit code 1.`;

export function build(scope: Seeding): void {
  const repo = startStorefront(scope, foundAcme(scope, 3));
  const deploy = { path: ".github/workflows/deploy.yml", name: "deploy" };
  commit(by(scope, "carol", 30), repo, "Add CI and deployment", {
    ".github/workflows/ci.yml": CI,
    [deploy.path]: DEPLOY,
  });
  const workflow = workflowFor(scope, repo, deploy);
  createRelease(by(scope, "alice", 21), repo, {
    tag: "v1.0.0",
    name: "1.0.0",
    body: "The first release from the pipeline.",
  });
  dispatchWorkflow(by(scope, "alice", 21), workflow, "v1.0.0", new Map([["environment", "production"]]));
  commit(by(scope, "bob", 6), repo, "Explain how to deploy", {
    "README.md": `${README}\n## Deployment\n\nRun the deploy workflow, for staging first.\n`,
  });

  propose(
    by(scope, "alice", 3),
    repo,
    "fix/secure-cookie",
    { title: "Mark the session cookie Secure", body: "Browsers drop SameSite=None cookies without it." },
    { "src/session.js": SESSION.replace("SameSite=None", "SameSite=None; Secure") },
  );

  const bob = by(scope, "bob", 2);
  propose(
    bob,
    repo,
    "refactor/shipping",
    { title: "Tidy the shipping rule", body: "No change in behaviour." },
    { "src/cart.js": CART.replace(">= 5000 ? 0 : 499", "<= 5000 ? 499 : 0") },
  );
  failJob(bob, "test", BROKEN_TEST);

  const carol = by(scope, "carol", 1);
  propose(
    carol,
    repo,
    "docs/contributing",
    { title: "Add a contributing guide", body: "Documentation only." },
    { "CONTRIBUTING.md": "# Contributing\n\nOpen a pull request, and wait for CI to pass.\n" },
  );
  failJob(carol, "lint", NETWORK_FAILURE, true);

  const running = dispatchWorkflow(by(scope, "carol", 0.005), workflow, "main", new Map([["environment", "staging"]]));
  for (const job of jobsOf(scope.state, running)) settleJob(scope, job, { status: "in_progress", conclusion: null });
}
