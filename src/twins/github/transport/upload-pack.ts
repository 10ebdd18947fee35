import { findBranch, HEADS, refsUnder } from "../domain/revisions.ts";
import type { Repo } from "../entities.ts";
import { findObject, gitOf, peel } from "../git/objects.ts";
import type { GitHubState } from "../tables.ts";
import { FetchRequest, planFetch } from "./fetch-plan.ts";
import { writePack } from "./pack.ts";
import { DELIMITER, FLUSH, NO_OBJECT, packets, readPackets, sideBand } from "./pkt-line.ts";

// git speaks version 2 of the protocol. Libraries such as libgit2 and dulwich speak the original one.

const CAPABILITIES =
  "multi_ack_detailed side-band-64k ofs-delta shallow deepen-since deepen-not deepen-relative no-progress include-tag " +
  "allow-tip-sha1-in-want allow-reachable-sha1-in-want";

/** The original protocol's list of refs, whose first line also carries the capabilities. */
export function advertisement(service: string, refs: readonly string[], capabilities: string): Buffer {
  const [first = `${NO_OBJECT} capabilities^{}`, ...others] = refs;
  return Buffer.concat([
    packets(`# service=${service}`),
    FLUSH,
    packets(`${first}\0${capabilities}`, ...others),
    FLUSH,
  ]);
}

function listedRefs(state: GitHubState, repo: Repo): { name: string; sha: string; peeled?: string }[] {
  const head = findBranch(state, repo, repo.defaultBranch);
  return [...(head ? [{ ...head, name: "HEAD" }] : []), ...refsUnder(state, repo, "refs/")].map(({ name, sha }) => {
    const target = peel(gitOf(state, repo), sha).sha;
    return { name, sha, peeled: target === sha ? undefined : target };
  });
}

export function advertiseForFetch(state: GitHubState, repo: Repo, isVersion2: boolean): Buffer {
  if (isVersion2)
    return Buffer.concat([packets("version 2", "ls-refs=unborn", "fetch=shallow", "object-format=sha1"), FLUSH]);
  const refs = listedRefs(state, repo).flatMap(({ name, sha, peeled }) => [
    `${sha} ${name}`,
    ...(peeled ? [`${peeled} ${name}^{}`] : []),
  ]);
  return advertisement("git-upload-pack", refs, `${CAPABILITIES} symref=HEAD:${HEADS}${repo.defaultBranch}`);
}

function listRefs(state: GitHubState, repo: Repo, request: FetchRequest): Buffer[] {
  const prefixes = request.values("ref-prefix");
  const refs = listedRefs(state, repo);
  // An empty repository still says what its first branch should be called.
  if (refs.length === 0 && request.has("unborn")) refs.push({ name: "HEAD", sha: "unborn" });
  const lines = refs
    .filter(({ name }) => prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix)))
    .map(({ name, sha, peeled }) => {
      const target = name === "HEAD" && request.has("symrefs") ? ` symref-target:${HEADS}${repo.defaultBranch}` : "";
      return `${sha} ${name}${target}${peeled && request.has("peel") ? ` peeled:${peeled}` : ""}`;
    });
  return [packets(...lines), FLUSH];
}

function fetchVersion2(state: GitHubState, repo: Repo, request: FetchRequest): Buffer[] {
  const { common, edgeLines, objects } = planFetch(state, repo, request);
  if (!request.has("done") && request.has("have")) {
    return [packets("acknowledgments", ...(common.length > 0 ? common.map((sha) => `ACK ${sha}`) : ["NAK"])), FLUSH];
  }
  const edge = request.deepens || request.has("shallow") ? [packets("shallow-info", ...edgeLines), DELIMITER] : [];
  return [...edge, packets("packfile"), sideBand(1, writePack(objects())), FLUSH];
}

function fetchOriginal(state: GitHubState, repo: Repo, request: FetchRequest): Buffer[] {
  const { common, edgeLines, objects } = planFetch(state, repo, request);
  const edge = request.deepens ? [packets(...edgeLines), FLUSH] : [];
  const acks = request.has("multi_ack_detailed") ? common.map((sha) => `ACK ${sha} common`) : [];
  if (!request.has("done")) return request.has("have") ? [...edge, packets(...acks, "NAK")] : edge;
  const pack = writePack(objects());
  const last = common.length > 0 ? `ACK ${common.at(-1)}` : "NAK";
  return [...edge, packets(...acks, last), ...(request.has("side-band-64k") ? [sideBand(1, pack), FLUSH] : [pack])];
}

export function uploadPack(state: GitHubState, repo: Repo, body: Buffer): Buffer {
  const request = new FetchRequest(readPackets(body).lines);
  if (request.has("command=ls-refs")) return Buffer.concat(listRefs(state, repo, request));
  const unknown = request.values("want").find((sha) => !findObject(gitOf(state, repo), sha));
  if (unknown !== undefined) return packets(`ERR upload-pack: not our ref ${unknown.slice(0, 40)}`);
  if (!request.has("want")) return Buffer.alloc(0);
  return Buffer.concat((request.has("command=fetch") ? fetchVersion2 : fetchOriginal)(state, repo, request));
}
