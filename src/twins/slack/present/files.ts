import type { ChannelType, Message, StoredFile } from "../entities.ts";
import { fileLinks } from "../links.ts";
import type { Call } from "../method.ts";
import { isVisible } from "../workspace/channels.ts";
import { kindOf, previewOf, sharesOf } from "../workspace/files.ts";
import { teamOf } from "../workspace/users.ts";

export function presentFile(call: Call, file: StoredFile): object {
  const { state } = call;
  const { id, name, title, user, created, size } = file;
  const { filetype, mimetype, group } = kindOf(file);
  const team = teamOf(state).id;

  const sharesIn = (...types: ChannelType[]): Record<string, object[]> => {
    const byChannel = new Map<string, object[]>();
    for (const share of sharesOf(state, file)) {
      const channel = state.channels.require(share.channel);
      if (!types.includes(channel.type) || !isVisible(call, channel)) continue;
      byChannel.set(channel.id, [...(byChannel.get(channel.id) ?? []), presentShare(share, channel.name, team)]);
    }
    return Object.fromEntries(byChannel);
  };
  const publicShares = sharesIn("public_channel");
  return {
    ...{ id, name, title, user, created, size, filetype, mimetype },
    ...fileLinks(call, file),
    timestamp: created,
    user_team: team,
    mode: group === "snippets" ? "snippet" : "hosted",
    is_external: false,
    is_public: Object.keys(publicShares).length > 0,
    public_url_shared: false,
    file_access: "visible",
    alt_txt: file.alt_txt ?? undefined,
    preview: previewOf(file) || undefined,
    channels: Object.keys(publicShares),
    groups: Object.keys(sharesIn("private_channel", "mpim")),
    ims: Object.keys(sharesIn("im")),
    shares: { public: publicShares, private: sharesIn("private_channel", "mpim", "im") },
    comments_count: 0,
  };
}

function presentShare({ ts, thread_ts, user }: Message, channel_name: string, team_id: string): object {
  return { ts, thread_ts: thread_ts ?? undefined, channel_name, team_id, share_user_id: user ?? undefined };
}
