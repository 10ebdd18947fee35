import type { Twin } from "./kit/twin.ts";

/** Each twin's code is loaded only when a scenario names it. */
export const BUILT_IN_TWINS: Readonly<Record<string, () => Promise<{ default: Twin }>>> = {
  discord: () => import("./discord/index.ts"),
  github: () => import("./github/index.ts"),
  "google-workspace": () => import("./google-workspace/index.ts"),
  linear: () => import("./linear/index.ts"),
  stripe: () => import("./stripe/index.ts"),
  slack: () => import("./slack/index.ts"),
  supabase: () => import("./supabase/index.ts"),
};
