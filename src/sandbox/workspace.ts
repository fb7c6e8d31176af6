import { EventEmitter } from "node:events";
import type {
  Block,
  Channel,
  Ephemeral,
  Home,
  Message,
  PublicEffect,
  PullRequest,
  Screen,
  User,
  View,
} from "./model.ts";

export const team = { id: "T0SANDBOX", domain: "sandbox" } as const;
export const bot = { id: "B0THREADCASE", user: "U0THREADCASE", app: "A0THREADCASE", name: "Threadcase" } as const;

/** An answer of `ok: false`. */
export class Refusal extends Error {
  readonly details: object;

  constructor(error: string, details: object = {}) {
    super(error);
    this.details = details;
  }
}

export function refuse(error: string, details?: object): never {
  throw new Refusal(error, details);
}

export const isReply = ({ ts, thread_ts }: Message): boolean => thread_ts !== undefined && thread_ts !== ts;

/** Everything that the stand-in knows, in memory. It emits `change` when a screen may look different, and `message` with each event for the app. */
export class Workspace extends EventEmitter {
  readonly users = new Map<string, User>([[bot.user, { id: bot.user, name: bot.name, role: "bot" }]]);
  readonly channels = new Map<string, Channel>();
  /** The content of uploaded files, by the path of their `url_private`. */
  readonly files = new Map<string, Uint8Array | string>();
  /** Where a file's path redirects to, as on Enterprise Grid. The token is needed again there. */
  readonly fileRedirects = new Map<string, string>();
  readonly ephemerals: Ephemeral[] = [];
  readonly views: View[] = [];
  readonly homes = new Map<string, Home>();
  readonly publicEffects: PublicEffect[] = [];
  readonly pullRequests: PullRequest[] = [];
  scopes = [
    "commands",
    "chat:write",
    "channels:history",
    "groups:history",
    "channels:read",
    "groups:read",
    "users:read",
  ];
  /** Accounts of how Slack pages through replies disagree, so a test can choose each behaviour. */
  paging = { size: 1000, newestFirst: false, repeatRoot: true };
  /** How long the view in a submit's ack takes to apply. It overwrites any `views.update` that came meanwhile. */
  ackLagMs = 20;

  /** Whether the app subscribes to `message.channels` and `message.groups`. */
  subscribed = false;

  readonly #messages = new Map<string, Message[]>();
  #skewMs = 0;
  #serial = 0;
  #lastMicros = 0;

  now(): number {
    return Date.now() + this.#skewMs;
  }

  advance(milliseconds: number): void {
    this.#skewMs += milliseconds;
  }

  newId(prefix: string): string {
    return `${prefix}${String(++this.#serial).padStart(8, "0")}`;
  }

  newTs(): string {
    this.#lastMicros = Math.max(this.#lastMicros + 100, this.now() * 1000);
    return String(this.#lastMicros).replace(/\d{6}$/, ".$&");
  }

  addChannel(name: string, options: Partial<Channel> = {}): Channel {
    const id = this.newId(options.kind === "im" ? "D" : "C");
    const members = [...this.users.keys()];
    const channel: Channel = { id, name, kind: "public", external: false, archived: false, members, ...options };
    this.channels.set(channel.id, channel);
    this.#messages.set(channel.id, []);
    return channel;
  }

  channel(id: string | undefined): Channel {
    return this.channels.get(id ?? "") ?? refuse("channel_not_found");
  }

  messages(channel: string): Message[] {
    return this.#messages.get(channel) ?? refuse("channel_not_found");
  }

  find(channel: string, ts: string | undefined): Message | undefined {
    return this.messages(channel).find((message) => message.ts === ts);
  }

  replies(channel: string, rootTs: string): Message[] {
    return this.messages(channel).filter((message) => isReply(message) && message.thread_ts === rootTs);
  }

  /** A message as the API shows it: a root names its thread only once it has replies. */
  presented(channel: string, message: Message): Message & { reply_count?: number } {
    const count = isReply(message) ? undefined : this.replies(channel, message.ts).length;
    if (count === undefined) return message;
    return { ...message, thread_ts: count > 0 ? message.ts : undefined, reply_count: count || undefined };
  }

  post(channel: string, fields: Partial<Message>): Message {
    const message = {
      type: "message",
      team: this.#teamOf(channel, fields.user),
      ...fields,
      ts: fields.ts ?? this.newTs(),
    };
    this.messages(channel).push(message);
    this.#announce(channel, message);
    return message;
  }

  /** The author's workspace, which Slack puts on each message. It is unknown for people loaded from an export. */
  #teamOf(channel: string, id: string | undefined): string | undefined {
    const user = this.users.get(id ?? "");
    if (user === undefined || user.role === "guest") return undefined;
    return (this.channel(channel).external && user.team) || team.id;
  }

  edit(channel: string, ts: string, text: string): void {
    const message = this.find(channel, ts) ?? refuse("message_not_found");
    const previous_message = { ...message };
    Object.assign(message, { text, blocks: undefined, edited: { ts: this.newTs() } });
    this.#announce(channel, { subtype: "message_changed", ts: this.newTs(), message, previous_message });
  }

  /** Deleting a thread's first message leaves a placeholder if it has replies. Any other message is removed. */
  remove(channel: string, ts: string): void {
    const messages = this.messages(channel);
    const at = messages.indexOf(this.find(channel, ts) ?? refuse("message_not_found"));
    const tombstone = { ts, subtype: "tombstone", user: "USLACKBOT", text: "This message was deleted." };
    const hasReplies = this.replies(channel, ts).length > 0;
    const [previous_message] = messages.splice(at, 1, ...(hasReplies ? [tombstone] : []));
    const change = hasReplies
      ? { subtype: "message_changed", message: tombstone }
      : { subtype: "message_deleted", deleted_ts: ts };
    this.#announce(channel, { ...change, ts: this.newTs(), previous_message });
  }

  /** An app hears of every message in the channels that it is in. */
  #announce(channel: string, event: object): void {
    const { kind, members } = this.channel(channel);
    const channel_type = kind === "public" ? "channel" : "group";
    if (this.subscribed && kind !== "im" && members.includes(bot.user))
      this.emit("message", { ...event, type: "message", channel, channel_type });
    this.emit("change");
  }

  /**
   * Posts as the app. If the thread's first message was deleted, the post goes to the channel itself, with no error.
   */
  postAsApp(via: string, channel: string, fields: Partial<Message> & { text: string }): Message {
    const parent = this.find(channel, fields.thread_ts);
    const threadTs =
      parent === undefined || parent.subtype === "tombstone" ? undefined : (parent.thread_ts ?? parent.ts);
    this.publicEffects.push({ via, channel, threadTs, text: fields.text, pings: /<[@!]/.test(fields.text) });
    return this.post(channel, { ...fields, thread_ts: threadTs, user: bot.user, bot_id: bot.id });
  }

  whisper(user: string, channel: string, threadTs: string | undefined, text: string, blocks: readonly Block[]): void {
    this.ephemerals.push({ id: this.newTs(), user, channel, threadTs, text, blocks, chosen: {} });
    this.emit("change");
  }

  closeView(view: View): void {
    if (this.views.includes(view)) this.views.splice(this.views.indexOf(view), 1);
    this.emit("change");
  }

  screen(user: string): Screen {
    const channels = [...this.channels.values()].filter(({ members }) => members.includes(user));
    return {
      user,
      users: [...this.users.values()],
      channels: channels.map((each) => ({
        ...each,
        botIsMember: each.members.includes(bot.user),
        messages: this.messages(each.id),
      })),
      ephemerals: this.ephemerals.filter((ephemeral) => ephemeral.user === user),
      view: this.views.findLast((view) => view.user === user),
      home: this.homes.get(user),
      pullRequests: this.pullRequests,
      publicPosts: this.publicEffects.length,
    };
  }
}
