import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import { content, json, type Reply } from "../../kit/reply.ts";
import { readPath, writeFile } from "../domain/contents.ts";
import { codeStatistics } from "../domain/languages.ts";
import { notFound, unprocessable } from "../errors.ts";
import { blobAt, gitOf } from "../git/objects.ts";
import { entriesOf, MODES, type PlacedEntry, typeOf } from "../git/trees.ts";
import { renderEntry, renderFile, renderGitCommit } from "../render/git.ts";
import { bodyOf, time } from "./input.ts";
import { type Call, formatOf, type GitHubRoute, operationsOn, repoAt } from "./operation.ts";

const on = operationsOn("files");

export const person = z.object({ name: z.string().min(1), email: z.string().min(1), date: time.optional() }).optional();

const change = z.object({ message: z.string(), branch: z.string().optional(), author: person, committer: person });
const writing = change.extend({ content: z.string(), sha: z.string().nullish() });
const deletion = change.extend({ sha: z.string() });

/** Node would decode any text, skipping what does not belong. */
export function decodeBase64(text: string): Buffer {
  const compact = text.replace(/[\r\n]/g, "");
  if (!/^[A-Za-z\d+/]*={0,2}$/.test(compact) || compact.length % 4 !== 0)
    throw unprocessable("content is not valid Base64");
  return Buffer.from(compact, "base64");
}

export function rawReply(bytes: Buffer): Reply {
  return content(bytes, "application/vnd.github.raw; charset=utf-8");
}

function revisionOf(call: Call): string {
  return call.request.query.get("ref") || repoAt(call).defaultBranch;
}

/** Clients ask for the root, and for folders, with slashes at either end. */
function entryNamed(call: Call, given: string): PlacedEntry {
  const path = given
    .split("/")
    .filter((name) => name !== "" && name !== ".")
    .join("/");
  return { ...readPath(call.state, repoAt(call), path, revisionOf(call)), path };
}

function childrenOf(call: Call, folder: PlacedEntry): PlacedEntry[] {
  const entries = folder.mode === MODES.tree ? entriesOf(gitOf(call.state, repoAt(call)), folder.sha) : [];
  return entries.map((entry) => ({ ...entry, path: folder.path === "" ? entry.path : `${folder.path}/${entry.path}` }));
}

function contentReply(call: Call, entry: PlacedEntry): Reply {
  const [repo, revision] = [repoAt(call), revisionOf(call)];
  if (entry.mode === MODES.link || entry.mode === MODES.submodule)
    throw gap("reading links and submodules as contents");
  if (entry.mode === MODES.tree) {
    const entries = childrenOf(call, entry).map((child) => renderEntry(call, repo, revision, child));
    return json(formatOf(call) === "object" ? { ...renderEntry(call, repo, revision, entry), entries } : entries);
  }
  return formatOf(call) === "raw"
    ? rawReply(blobAt(gitOf(call.state, repo), entry.sha))
    : json(renderFile(call, repo, revision, entry));
}

function readmeReply(call: Call, folder: string): Reply {
  const readme = childrenOf(call, entryNamed(call, folder)).find(
    (entry) => typeOf(entry) === "blob" && /(^|\/)readme(\.\w+)?$/i.test(entry.path),
  );
  if (readme === undefined) throw notFound();
  return contentReply(call, readme);
}

const getContent = on("repos/get-content", (call) => contentReply(call, entryNamed(call, call.param("path"))));

export const contentRoutes = [
  getContent,
  {
    ...on("repos/get-content", (call) => contentReply(call, entryNamed(call, ""))),
    route: getContent.route.replace("/{path*}", ""),
  },
  on("repos/get-readme", (call) => readmeReply(call, "")),
  on("repos/get-readme-in-directory", (call) => readmeReply(call, call.param("dir"))),
  {
    ...on("repos/create-or-update-file-contents", (call) => {
      const [repo, path, body] = [repoAt(call), call.param("path"), bodyOf(call, "Commit", writing)];
      const { commit, isNew } = writeFile(call, repo, path, decodeBase64(body.content), body);
      const file = renderEntry(call, repo, body.branch ?? repo.defaultBranch, {
        ...readPath(call.state, repo, path, commit.sha),
        path,
      });
      return json({ content: file, commit: renderGitCommit(call, repo, commit) }, isNew ? 201 : 200);
    }),
    // Replacing a file takes the id of the old one.
    op: ({ raw }) => (/"sha"\s*:\s*"\w/.test(raw.body?.toString() ?? "") ? "update" : "create"),
  },
  on("repos/delete-file", (call) => {
    const repo = repoAt(call);
    const { commit } = writeFile(call, repo, call.param("path"), null, bodyOf(call, "Commit", deletion));
    return json({ content: null, commit: renderGitCommit(call, repo, commit) });
  }),
  operationsOn("repos")("repos/list-languages", (call) =>
    json(Object.fromEntries(codeStatistics(call.state, repoAt(call)).languages)),
  ),
] satisfies GitHubRoute[];
