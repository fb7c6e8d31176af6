import { homeBlocks, messageBlocks, modalView } from "./block-kit.ts";
import type { Grants } from "./grants.ts";
import type { Channel, Message, View } from "./model.ts";
import { bot, isReply, refuse, team, type Workspace } from "./workspace.ts";

export type Fields = Readonly<Record<string, string | undefined>>;
type Context = Readonly<{ workspace: Workspace; grants: Grants; url: string }>;
type Method = (context: Context, fields: Fields) => object;

const maxPostLength = 4000;

function json(field: string | undefined): unknown {
  try {
    return field === undefined ? undefined : JSON.parse(field);
  } catch {
    return refuse("invalid_json");
  }
}

function need({ scopes }: Workspace, scope: string): void {
  if (!scopes.includes(scope)) refuse("missing_scope", { needed: scope, provided: scopes.join(",") });
}

/** Slack answers as if a private channel or a DM did not exist, unless the bot is in it. */
function visible(workspace: Workspace, id: string | undefined): Channel {
  const channel = workspace.channel(id);
  return channel.kind === "public" || channel.members.includes(bot.user) ? channel : refuse("channel_not_found");
}

function joined(workspace: Workspace, id: string | undefined): Channel {
  const channel = visible(workspace, id);
  return channel.members.includes(bot.user) ? channel : refuse("not_in_channel");
}

function writable(workspace: Workspace, id: string | undefined): Channel {
  need(workspace, "chat:write");
  const channel = joined(workspace, id);
  return channel.archived ? refuse("is_archived") : channel;
}

const scopeFamily = { public: "channels", private: "groups", im: "im" } as const;

function paged<Item>({ paging }: Workspace, all: readonly Item[], { cursor, limit }: Fields) {
  const start = Number(cursor ?? 0);
  const end = start + Math.min(paging.size, Number(limit ?? 100));
  return { items: all.slice(start, end), response_metadata: { next_cursor: end < all.length ? String(end) : "" } };
}

const replies: Method = ({ workspace }, fields) => {
  const channel = joined(workspace, fields.channel);
  need(workspace, `${scopeFamily[channel.kind]}:history`);
  const found = workspace.find(channel.id, fields.ts);
  if (found === undefined || found.subtype === "channel_join") return refuse("thread_not_found");
  const shown = (message: Message): Message =>
    message.metadata === undefined || fields.include_all_metadata === "true"
      ? message
      : { ...message, metadata: { event_type: message.metadata.event_type } };
  if (isReply(found)) return { messages: [shown(found)], has_more: false };

  const { size, newestFirst, repeatRoot } = workspace.paging;
  const all = workspace.replies(channel.id, found.ts);
  const start = fields.cursor ? Number(atob(fields.cursor).replace("at:", "")) : 0;
  if (Number.isNaN(start)) refuse("invalid_cursor");
  const end = start + Math.min(size, Number(fields.limit ?? 1000));
  const page = newestFirst ? all.toReversed().slice(start, end).toReversed() : all.slice(start, end);
  const root = start === 0 || repeatRoot ? [workspace.presented(channel.id, found)] : [];
  const more = end < all.length;
  return {
    messages: [...root, ...page].map(shown),
    has_more: more,
    response_metadata: { next_cursor: more ? btoa(`at:${end}`) : "" },
  };
};

const postMessage: Method = ({ workspace }, fields) => {
  const channel = writable(workspace, fields.channel).id;
  messageBlocks(json(fields.blocks));
  const metadata = json(fields.metadata) as Message["metadata"];
  // Slack splits long text into several messages.
  const parts = fields.text?.match(new RegExp(`[^]{1,${maxPostLength}}`, "g")) ?? refuse("no_text");
  const posted = parts.map((text) =>
    workspace.postAsApp("chat.postMessage", channel, { text, metadata, thread_ts: fields.thread_ts }),
  );
  return { channel, ts: posted.at(-1)?.ts, message: posted.at(-1) };
};

const postEphemeral: Method = ({ workspace }, { channel: id, user = "", thread_ts, text = "", blocks }) => {
  const channel = writable(workspace, id);
  if (!channel.members.includes(user)) refuse("user_not_in_channel");
  const valid = messageBlocks(json(blocks));
  // In a thread without replies the call succeeds and nobody sees the message.
  if (thread_ts === undefined || workspace.replies(channel.id, thread_ts).length > 0) {
    workspace.whisper(user, channel.id, thread_ts, text, valid);
  }
  return { message_ts: workspace.newTs() };
};

export const viewJson = ({ id, hash, definition }: View): object => ({
  ...definition,
  id,
  hash,
  team_id: team.id,
  app_id: bot.app,
});

export const methods: Readonly<Record<string, Method>> = {
  "auth.test": ({ url }) => ({
    url: `${url}/`,
    team: "Sandbox",
    team_id: team.id,
    user: bot.name,
    user_id: bot.user,
    bot_id: bot.id,
  }),
  "conversations.replies": replies,
  "chat.postMessage": postMessage,
  "chat.postEphemeral": postEphemeral,

  "conversations.info"({ workspace }, fields) {
    const { id, name, kind, external, archived, members } = visible(workspace, fields.channel);
    need(workspace, `${scopeFamily[kind]}:read`);
    const flags = {
      is_private: kind !== "public",
      is_im: kind === "im",
      is_ext_shared: external,
      is_archived: archived,
    };
    return { channel: { id, name, ...flags, is_member: members.includes(bot.user) } };
  },

  "conversations.members"({ workspace }, fields) {
    const { kind, members } = visible(workspace, fields.channel);
    need(workspace, `${scopeFamily[kind]}:read`);
    const { items, response_metadata } = paged(workspace, members, fields);
    return { members: items, response_metadata };
  },

  "users.conversations"({ workspace }, { user = bot.user, types = "public_channel", ...fields }) {
    const kinds = (["public", "private"] as const).filter((kind) => types.split(",").includes(`${kind}_channel`));
    for (const kind of kinds) need(workspace, `${scopeFamily[kind]}:read`);
    if (!workspace.users.has(user)) refuse("user_not_found");
    const listed = [...workspace.channels.values()]
      .filter(({ kind, members }) => kinds.some((each) => each === kind) && members.includes(user))
      .filter(({ kind, members }) => kind === "public" || members.includes(bot.user))
      .map(({ id, name, kind, archived }) => ({ id, name, is_private: kind === "private", is_archived: archived }));
    const { items, response_metadata } = paged(workspace, listed, fields);
    return { channels: items, response_metadata };
  },

  "views.publish"({ workspace }, { user_id: user = "", view }) {
    workspace.homes.set(user, { id: `home-${user}`, user, blocks: homeBlocks(json(view)) });
    workspace.emit("change");
    return {};
  },

  "users.info"({ workspace }, fields) {
    need(workspace, "users:read");
    const {
      id,
      name,
      locale = "en-US",
      hidden,
      restricted,
    } = workspace.users.get(fields.user ?? "") ?? refuse("user_not_found");
    if (hidden) refuse("user_not_visible");
    return {
      user: {
        id,
        name: name.toLowerCase(),
        real_name: name,
        profile: { display_name: name },
        is_restricted: restricted === true,
        ...(fields.include_locale === "true" && { locale }),
      },
    };
  },

  "chat.getPermalink"({ workspace, url }, fields) {
    const { id } = visible(workspace, fields.channel);
    const message = workspace.find(id, fields.message_ts) ?? refuse("message_not_found");
    const query = isReply(message) ? `?thread_ts=${message.thread_ts}&cid=${id}` : "";
    return { channel: id, permalink: `${url}/archives/${id}/p${message.ts.replace(".", "")}${query}` };
  },

  "views.open"({ workspace, grants }, fields) {
    const definition = modalView(json(fields.view));
    const view = {
      id: workspace.newId("V"),
      user: grants.spendTrigger(fields.trigger_id),
      hash: workspace.newTs(),
      definition,
      errors: {},
    };
    workspace.views.push(view);
    workspace.emit("change");
    return { view: viewJson(view) };
  },

  "views.update"({ workspace }, fields) {
    const view = workspace.views.find(({ id }) => id === fields.view_id) ?? refuse("not_found");
    if (fields.hash !== undefined && fields.hash !== view.hash) refuse("hash_conflict");
    Object.assign(view, { definition: modalView(json(fields.view)), hash: workspace.newTs(), errors: {} });
    workspace.emit("change");
    return { view: viewJson(view) };
  },
};
