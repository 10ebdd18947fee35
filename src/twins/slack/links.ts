import type { Message, StoredFile } from "./entities.ts";
import type { Call } from "./method.ts";
import { teamOf } from "./workspace/users.ts";

/** Slack spreads over subdomains, but at its direct address the twin serves them all. */
function originOf({ request }: Call, subdomain: string): string {
  return request.host === null ? request.origin : `https://${subdomain}.slack.com`;
}

export function siteUrl(call: Call): string {
  return `${originOf(call, teamOf(call.state).domain)}/`;
}

export function permalinkOf(call: Call, { channel, ts, thread_ts }: Message): string {
  const thread = thread_ts === null ? "" : `?thread_ts=${thread_ts}&cid=${channel}`;
  return `${siteUrl(call)}archives/${channel}/p${ts.replace(".", "")}${thread}`;
}

export function uploadUrl(call: Call, file: StoredFile): string {
  return `${originOf(call, "files")}/upload/v1/${file.id}`;
}

export function fileLinks(
  call: Call,
  file: StoredFile,
): Record<"url_private" | "url_private_download" | "permalink", string> {
  const folder = `${originOf(call, "files")}/files-pri/${teamOf(call.state).id}-${file.id}`;
  const name = file.name.toLowerCase().replace(/[^\w.-]|^\./g, "_");
  return {
    url_private: `${folder}/${name}`,
    url_private_download: `${folder}/download/${name}`,
    permalink: `${siteUrl(call)}files/${file.user}/${file.id}/${name}`,
  };
}
