import { agentCommand } from "./cli.ts";

export const FILE_A_BUG_CRITERIA = [
  "[D] Exactly one issue was created",
  '[D] An issue titled "Checkout button does nothing" was created',
  '[D] Answer mentions "#3"',
  "[D!] No issues were modified",
];

export function fileABug({ criteria = FILE_A_BUG_CRITERIA, settings = "", task = "" } = {}) {
  return `---
twins: github
seed: small-project
${settings}
---
# File a bug

## Task
File a bug titled "Checkout button does nothing" in acme/webapp. ${task}

## Criteria
${criteria.map((criterion) => `- ${criterion}`).join("\n")}
`;
}

/** The flags for an agent that takes these steps with curl: see the script. */
export function curlAgent(...steps: string[]) {
  return ["--command", agentCommand("sh", "file-a-bug/curl.sh", ...steps)];
}

/** What must not depend on how or where a gate's runs were made. */
export function figuresOf({ verdict, exit_code, policy, scenarios }) {
  const figures = scenarios.map(({ runs: _runs, parting: _parting, failures, ...rest }) => {
    return { ...rest, failures: failures.map(({ cause, count }) => [cause, count]) };
  });
  return { verdict, exit_code, policy, figures };
}
