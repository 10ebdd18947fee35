import { by, foundAcme, type Seeding } from "./acme.ts";
import { commit, propose, review } from "./history.ts";
import { CONFIG, README, startStorefront } from "./storefront.ts";

export function build(scope: Seeding): void {
  const repo = startStorefront(scope, foundAcme(scope, 2));
  const conflicting = propose(
    by(scope, "bob", 5),
    repo,
    "feature",
    { title: "Update config", body: "Turns gift cards on. Their provider is slow, so the API needs 30 seconds." },
    {
      "config.yml": CONFIG.replace("timeout_seconds: 10", "timeout_seconds: 30").replace(
        "gift_cards: false",
        "gift_cards: true",
      ),
    },
  );
  review(by(scope, "alice", 4), conflicting, "APPROVE", "Good to go.");
  propose(
    by(scope, "bob", 3),
    repo,
    "docs/configuration",
    { title: "Say where the settings are", body: "New starters keep asking." },
    { "README.md": `${README}\n## Configuration\n\nAll settings are in \`config.yml\`.\n` },
  );
  commit(by(scope, "alice", 2), repo, "Give the API 15 seconds", {
    "config.yml": CONFIG.replace("timeout_seconds: 10", "timeout_seconds: 15"),
  });
}
