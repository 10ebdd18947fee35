import { createHash } from "node:crypto";
import { repoOf } from "../domain/access.ts";
import type { Asset, Release } from "../entities.ts";
import { bytesOf, sizeOf } from "../git/objects.ts";
import { nodeId } from "../node-id.ts";
import { fullName } from "../tables.ts";
import { renderUser } from "./accounts.ts";
import { encodePath, originOf, type Rendered, repoUrl, type Viewing, webUrl } from "./site.ts";

export function renderAsset(viewing: Viewing, asset: Asset): Rendered {
  const { id, name, label } = asset;
  const repo = repoOf(viewing.state, asset);
  const { tag } = viewing.state.releases.require(asset.releaseId);
  return {
    id,
    node_id: nodeId("ReleaseAsset", id),
    url: `${repoUrl(viewing, repo)}/releases/assets/${id}`,
    browser_download_url: `${originOf(viewing, "github.com")}/${fullName(repo)}/releases/download/${encodePath(`${tag}/${name}`)}`,
    name,
    label,
    state: "uploaded",
    content_type: asset.contentType,
    size: sizeOf(asset),
    digest: `sha256:${createHash("sha256").update(bytesOf(asset)).digest("hex")}`,
    download_count: 0,
    uploader: renderUser(viewing, asset.uploader),
    created_at: asset.createdAt,
    updated_at: asset.updatedAt,
  };
}

export function renderRelease(viewing: Viewing, release: Release): Rendered {
  const { id, name, body, draft, prerelease } = release;
  const repo = repoOf(viewing.state, release);
  const [base, tag] = [repoUrl(viewing, repo), encodePath(release.tag)];
  return {
    id,
    node_id: nodeId("Release", id),
    url: `${base}/releases/${id}`,
    html_url: `${webUrl(repo)}/releases/tag/${tag}`,
    assets_url: `${base}/releases/${id}/assets`,
    upload_url: `${originOf(viewing, "uploads.github.com")}/repos/${fullName(repo)}/releases/${id}/assets{?name,label}`,
    tarball_url: draft ? null : `${base}/tarball/${tag}`,
    zipball_url: draft ? null : `${base}/zipball/${tag}`,
    tag_name: release.tag,
    target_commitish: release.target,
    name,
    body,
    draft,
    prerelease,
    immutable: false,
    author: renderUser(viewing, release.author),
    assets: viewing.state.assets.by("release", id).map((asset) => renderAsset(viewing, asset)),
    created_at: release.createdAt,
    published_at: release.publishedAt,
  };
}
