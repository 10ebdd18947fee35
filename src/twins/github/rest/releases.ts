import { z } from "zod";
import { content, json, type Reply } from "../../kit/reply.ts";
import { rowIn } from "../domain/access.ts";
import {
  createRelease,
  deleteAsset,
  deleteRelease,
  latestRelease,
  type ReleaseChanges,
  releaseNotes,
  releasesOf,
  updateAsset,
  updateRelease,
  uploadAsset,
} from "../domain/releases.ts";
import type { Asset, Release } from "../entities.ts";
import { notFound } from "../errors.ts";
import { bytesOf } from "../git/objects.ts";
import { renderAsset, renderRelease } from "../render/releases.ts";
import { bodyOf, queryOf } from "./input.ts";
import { type Call, operationsOn, repoAt, silently } from "./operation.ts";
import { paged } from "./paging.ts";

const on = operationsOn("releases");
const onAssets = operationsOn("release_assets");

const text = z.string().optional();
const flag = z.boolean().optional();
const creation = z.object({
  tag_name: z.string(),
  target_commitish: text,
  name: z.string().nullish(),
  body: z.string().nullish(),
  draft: flag,
  prerelease: flag,
  generate_release_notes: flag,
  make_latest: z.enum(["true", "false", "legacy"]).optional(),
});
const changes = creation.partial();
const notes = z.object({ tag_name: z.string(), target_commitish: text, previous_tag_name: text });
const assetName = z.object({ name: z.string(), label: text });
const UNSUPPORTED = ["discussion_category_name", "configuration_file_path"];

function changesIn({
  tag_name,
  target_commitish,
  name,
  body,
  draft,
  prerelease,
  make_latest,
}: z.infer<typeof changes>): ReleaseChanges {
  return {
    tag: tag_name,
    target: target_commitish || undefined,
    name,
    body,
    draft,
    prerelease,
    latest: make_latest && make_latest !== "false",
  };
}

function found(release: Release | undefined): Release {
  if (release === undefined) throw notFound();
  return release;
}

export function releaseAt(call: Call): Release {
  return found(releasesOf(call, repoAt(call)).find(({ id }) => `${id}` === call.param("release_id")));
}

export function releaseTagged(call: Call, tag: string): Release {
  return found(releasesOf(call, repoAt(call)).find((release) => release.tag === tag && !release.draft));
}

function assetAt(call: Call): Asset {
  return rowIn(call.state.assets, repoAt(call), call.param("asset_id"));
}

function create(call: Call): Reply {
  const [repo, body] = [repoAt(call), bodyOf(call, "Release", creation, UNSUPPORTED)];
  const input = { ...changesIn(body), tag: body.tag_name };
  if (body.generate_release_notes) {
    input.name ||= input.tag;
    input.body = [input.body, releaseNotes(call.state, repo, input)].filter(Boolean).join("\n\n");
  }
  return json(renderRelease(call, createRelease(call, repo, input)), 201);
}

export const releaseRoutes = [
  on("repos/list-releases", (call) =>
    paged(call, releasesOf(call, repoAt(call)), renderRelease, { direction: "desc" }),
  ),
  on("repos/get-release", (call) => json(renderRelease(call, releaseAt(call)))),
  on("repos/get-latest-release", (call) => json(renderRelease(call, found(latestRelease(call.state, repoAt(call)))))),
  on("repos/get-release-by-tag", (call) => json(renderRelease(call, releaseTagged(call, call.param("tag"))))),
  on("repos/create-release", create),
  on("repos/update-release", (call) =>
    json(
      renderRelease(
        call,
        updateRelease(call, releaseAt(call), changesIn(bodyOf(call, "Release", changes, UNSUPPORTED))),
      ),
    ),
  ),
  on(
    "repos/delete-release",
    silently((call) => deleteRelease(call, releaseAt(call))),
  ),
  on("repos/generate-release-notes", (call) => {
    const { tag_name: tag, target_commitish, previous_tag_name } = bodyOf(call, "Release", notes, UNSUPPORTED);
    return json({
      name: tag,
      body: releaseNotes(call.state, repoAt(call), {
        tag,
        target: target_commitish || undefined,
        previous: previous_tag_name || undefined,
      }),
    });
  }),
  onAssets("repos/list-release-assets", (call) =>
    paged(call, call.state.assets.by("release", releaseAt(call).id), renderAsset),
  ),
  onAssets("repos/get-release-asset", (call) => {
    const asset = assetAt(call);
    const wantsBytes = call.request.headers.accept?.includes("application/octet-stream");
    return wantsBytes ? content(bytesOf(asset), "application/octet-stream") : json(renderAsset(call, asset));
  }),
  {
    ...onAssets("repos/upload-release-asset", (call) => {
      const { mediaType } = call.request;
      const file = {
        ...queryOf(call, "ReleaseAsset", assetName),
        contentType: mediaType || "application/octet-stream",
        bytes: call.request.bytes(),
      };
      return json(renderAsset(call, uploadAsset(call, releaseAt(call), file)), 201);
    }),
    hosts: ["uploads.github.com"],
  },
  // Uploading to the API's own host is the caller's mistake, not something that the twin lacks.
  onAssets("repos/upload-release-asset", () => json(found(undefined))),
  onAssets("repos/update-release-asset", (call) =>
    json(renderAsset(call, updateAsset(call, assetAt(call), bodyOf(call, "ReleaseAsset", assetName.partial())))),
  ),
  onAssets(
    "repos/delete-release-asset",
    silently((call) => deleteAsset(call, assetAt(call))),
  ),
];
