import { TwinError } from "../../kit/errors.ts";
import { checkRefWrite, moveRef, PROTECTED } from "../domain/refs.ts";
import { findRef, refsUnder } from "../domain/revisions.ts";
import type { Repo } from "../entities.ts";
import { gitOf } from "../git/objects.ts";
import type { Acting, GitHubState } from "../tables.ts";
import { storePack } from "./pack.ts";
import { FLUSH, packets, type RefUpdate, readPush, sideBand } from "./pkt-line.ts";
import { advertisement } from "./upload-pack.ts";

interface Rejection {
  reason: string;
  /** Shown to the user after "remote:". */
  explanation?: string;
}

export interface PushResult {
  body: Buffer;
  /** `ok REF` or `ng REF REASON` for each ref. */
  report: string[];
}

export function advertiseForPush(state: GitHubState, repo: Repo): Buffer {
  const refs = refsUnder(state, repo, "refs/").flatMap(({ name, sha }) =>
    name.startsWith("refs/pull/") ? [] : `${sha} ${name}`,
  );
  return advertisement(
    "git-receive-pack",
    refs,
    "report-status delete-refs side-band-64k quiet atomic ofs-delta push-options object-format=sha1",
  );
}

function rejectionOf(acting: Acting, repo: Repo, { ref, from, to }: RefUpdate): Rejection | undefined {
  if ((findRef(acting.state, repo, ref)?.sha ?? null) !== from) return { reason: `cannot lock ref '${ref}'` };
  try {
    // Whether to force is decided by the client, which does not send what it would refuse.
    checkRefWrite(acting, repo, ref, to, { force: true });
    return undefined;
  } catch (error) {
    if (!(error instanceof TwinError) || error.kind !== "vendor") throw error;
    if (error.code !== PROTECTED) return { reason: error.message };
    const explanation = `error: GH006: Protected branch update failed for ${ref}.\nerror: ${error.message}\n`;
    return { reason: "protected branch hook declined", explanation };
  }
}

/** Each ref is taken or refused by itself, unless the push is atomic. */
export function receivePack(acting: Acting, repo: Repo, request: Buffer): PushResult {
  const { updates, capabilities, pack } = readPush(request);
  // Before a large push, git tries its credential on an empty one.
  if (updates.length === 0) return { body: Buffer.alloc(0), report: [] };
  if (pack.length > 0) storePack(gitOf(acting.state, repo), pack);
  const isDoomed = capabilities.includes("atomic") && updates.some((update) => rejectionOf(acting, repo, update));
  let explanations = "";
  const report = updates.map((update) => {
    const rejection =
      rejectionOf(acting, repo, update) ?? (isDoomed ? { reason: "atomic transaction failed" } : undefined);
    explanations += rejection?.explanation ?? "";
    if (rejection) return `ng ${update.ref} ${rejection.reason}`;
    moveRef(acting, repo, update.ref, update.to);
    return `ok ${update.ref}`;
  });
  const status = Buffer.concat([packets("unpack ok", ...report), FLUSH]);
  const isBanded = capabilities.includes("side-band-64k");
  return {
    body: isBanded ? Buffer.concat([sideBand(2, Buffer.from(explanations)), sideBand(1, status), FLUSH]) : status,
    report,
  };
}
