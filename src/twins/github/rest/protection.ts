import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import { json } from "../../kit/reply.ts";
import { repoOf } from "../domain/access.ts";
import { protectBranch, protectionOf, type Rules, unprotectBranch } from "../domain/protection.ts";
import type { Protection } from "../entities.ts";
import { notFound } from "../errors.ts";
import { encodePath, type Rendered, repoUrl } from "../render/site.ts";
import { bodyOf } from "./input.ts";
import { type Call, operationsOn, repoAt, silently } from "./operation.ts";

const on = operationsOn("branch_protections");

const flag = z.boolean().nullish().transform(Boolean);
const checksInput = z.object({
  strict: z.boolean().optional(),
  contexts: z.array(z.string()).optional(),
  checks: z.array(z.object({ context: z.string() })).optional(),
});
const reviewsInput = z.object({
  dismiss_stale_reviews: z.boolean().optional(),
  required_approving_review_count: z.int().min(0).max(6).optional(),
  require_code_owner_reviews: flag,
  require_last_push_approval: flag,
  dismissal_restrictions: z.record(z.string(), z.array(z.string())).optional(),
  bypass_pull_request_allowances: z.record(z.string(), z.array(z.string())).optional(),
});
const whole = z.object({
  required_status_checks: checksInput.nullable(),
  enforce_admins: z.boolean().nullable(),
  required_pull_request_reviews: reviewsInput.nullable(),
  restrictions: z.null(),
  required_linear_history: flag,
  allow_force_pushes: flag,
  allow_deletions: flag,
  required_conversation_resolution: flag,
  lock_branch: flag,
});

function checksFrom(
  { strict, contexts, checks }: z.infer<typeof checksInput>,
  before?: Rules["checks"],
): Rules["checks"] {
  const names = [...(contexts ?? []), ...(checks ?? []).map(({ context }) => context)];
  return {
    strict: strict ?? before?.strict ?? false,
    contexts: contexts || checks ? [...new Set(names)] : (before?.contexts ?? []),
  };
}

function reviewsFrom(input: z.infer<typeof reviewsInput>, before?: Rules["reviews"]): Rules["reviews"] {
  const named = [input.dismissal_restrictions, input.bypass_pull_request_allowances].flatMap((lists) =>
    Object.values(lists ?? {}).flat(),
  );
  if (input.require_code_owner_reviews || input.require_last_push_approval || named.length > 0) {
    throw gap("review rules about code owners, the last push or named people");
  }
  return {
    count: input.required_approving_review_count ?? before?.count ?? 1,
    dismissStale: input.dismiss_stale_reviews ?? before?.dismissStale ?? false,
  };
}

function renderProtection(call: Call, rules: Protection): Rendered {
  const { checks, reviews } = rules;
  const url = `${repoUrl(call, repoOf(call.state, rules))}/branches/${encodePath(rules.branch)}/protection`;
  return {
    url,
    required_status_checks: checks
      ? {
          url: `${url}/required_status_checks`,
          ...checks,
          contexts_url: `${url}/required_status_checks/contexts`,
          checks: checks.contexts.map((context) => ({ context, app_id: null })),
        }
      : undefined,
    required_pull_request_reviews: reviews
      ? {
          url: `${url}/required_pull_request_reviews`,
          dismiss_stale_reviews: reviews.dismissStale,
          require_code_owner_reviews: false,
          require_last_push_approval: false,
          required_approving_review_count: reviews.count,
        }
      : undefined,
    enforce_admins: { url: `${url}/enforce_admins`, enabled: rules.enforceAdmins },
    required_linear_history: { enabled: rules.linearHistory },
    allow_force_pushes: { enabled: rules.allowForcePushes },
    allow_deletions: { enabled: rules.allowDeletions },
    required_conversation_resolution: { enabled: rules.conversationResolution },
    lock_branch: { enabled: rules.locked },
  };
}

function protectionAt(call: Call): Protection {
  return protectionOf(call, repoAt(call), call.param("branch"));
}

function amend(call: Call, changes: Partial<Rules>): Rendered {
  return renderProtection(
    call,
    protectBranch(call, repoAt(call), call.param("branch"), { ...protectionAt(call), ...changes }),
  );
}

function partOf(call: Call, name: string): unknown {
  const part = renderProtection(call, protectionAt(call))[name];
  if (part === undefined)
    throw notFound(name === "required_status_checks" ? "Required status checks not enabled" : undefined);
  return part;
}

export const protectionRoutes = [
  on("repos/get-branch-protection", (call) => json(renderProtection(call, protectionAt(call)))),
  on("repos/update-branch-protection", (call) => {
    const body = bodyOf(call, "ProtectedBranch", whole, ["restrictions", "block_creations", "allow_fork_syncing"]);
    const rules = protectBranch(call, repoAt(call), call.param("branch"), {
      checks: body.required_status_checks && checksFrom(body.required_status_checks),
      reviews: body.required_pull_request_reviews && reviewsFrom(body.required_pull_request_reviews),
      enforceAdmins: body.enforce_admins ?? false,
      linearHistory: body.required_linear_history,
      allowForcePushes: body.allow_force_pushes,
      allowDeletions: body.allow_deletions,
      conversationResolution: body.required_conversation_resolution,
      locked: body.lock_branch,
    });
    return json(renderProtection(call, rules));
  }),
  on(
    "repos/delete-branch-protection",
    silently((call) => unprotectBranch(call, repoAt(call), call.param("branch"))),
  ),
  on("repos/get-admin-branch-protection", (call) => json(partOf(call, "enforce_admins"))),
  on(
    "repos/set-admin-branch-protection",
    (call) => json(amend(call, { enforceAdmins: true }).enforce_admins),
    "update",
  ),
  on(
    "repos/delete-admin-branch-protection",
    silently((call) => amend(call, { enforceAdmins: false })),
  ),
  on("repos/get-status-checks-protection", (call) => json(partOf(call, "required_status_checks"))),
  on("repos/update-status-check-protection", (call) => {
    const checks = checksFrom(bodyOf(call, "ProtectedBranch", checksInput), protectionAt(call).checks);
    return json(amend(call, { checks }).required_status_checks);
  }),
  on(
    "repos/remove-status-check-protection",
    silently((call) => amend(call, { checks: null })),
  ),
  on("repos/get-pull-request-review-protection", (call) => json(partOf(call, "required_pull_request_reviews"))),
  on("repos/update-pull-request-review-protection", (call) => {
    const reviews = reviewsFrom(bodyOf(call, "ProtectedBranch", reviewsInput), protectionAt(call).reviews);
    return json(amend(call, { reviews }).required_pull_request_reviews);
  }),
  on(
    "repos/delete-pull-request-review-protection",
    silently((call) => amend(call, { reviews: null })),
  ),
];
