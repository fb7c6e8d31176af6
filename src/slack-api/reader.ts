import type { WebClient } from "@slack/web-api";
import * as z from "zod";
import { fail } from "../errors.ts";
import { maxMessages } from "../ticket/thread/messages.ts";
import type { Channel } from "../ticket/types/thread.ts";
import { guardedClient, withRetries } from "./client.ts";
import type { Connection } from "./connection.ts";
import { download } from "./download.ts";
import { reading } from "./guard.ts";
import { Membership } from "./membership.ts";
import { ThreadTurns } from "./thread-turns.ts";
import { Users } from "./users.ts";

export type Identity = Readonly<{
  team: string;
  botId: string;
  botUserId: string;
  botName: string;
  url: string | undefined;
  /** False without `chat:write`: Slack itself then refuses posts. */
  canPost: boolean;
  canReadFiles: boolean;
  /** The token's scopes, or undefined if Slack did not list them. */
  scopes: readonly string[] | undefined;
}>;

const authTest = z.object({
  team_id: z.string().optional(),
  enterprise_id: z.string().nullish(),
  user_id: z.string(),
  user: z.string().default("Threadcase"),
  bot_id: z.string().optional(),
  url: z.url().optional().catch(undefined),
  response_metadata: z.object({ scopes: z.array(z.string()).optional() }),
});
const page = z.object({
  messages: z.array(z.looseObject({ ts: z.string() })).default([]),
  has_more: z.boolean().optional(),
  response_metadata: z.object({ next_cursor: z.string().optional() }),
});

/** Reads from Slack. Its client is allowed to call read methods only. */
export class SlackReader {
  readonly turns = new ThreadTurns();
  readonly identity: Identity;
  readonly membership: Membership;
  readonly users: Users;
  readonly #connection: Connection;
  readonly #client: WebClient;

  private constructor(connection: Connection, identity: Identity) {
    this.#connection = connection;
    this.#client = guardedClient(connection, reading);
    this.identity = identity;
    const has = (scope: string): boolean => identity.scopes?.includes(scope) ?? true;
    this.membership = new Membership(this.#client, has);
    this.users = new Users(this.#client, has("users:read"));
  }

  static async connect(connection: Connection): Promise<SlackReader> {
    const client = guardedClient(connection, reading);
    const auth = authTest.parse(await withRetries(() => client.auth.test()));
    const team = auth.team_id || auth.enterprise_id;
    if (!auth.bot_id || !team) {
      fail({
        code: "bad_settings",
        reason: "SLACK_BOT_TOKEN does not belong to a bot. Use the Bot User OAuth Token (xoxb-…)",
      });
    }
    const has = (scope: string): boolean => auth.response_metadata.scopes?.includes(scope) ?? true;
    return new SlackReader(connection, {
      team,
      botId: auth.bot_id,
      botUserId: auth.user_id,
      botName: auth.user,
      url: auth.url,
      canPost: has("chat:write"),
      scopes: auth.response_metadata.scopes,
      canReadFiles: has("files:read"),
    });
  }

  /** Every page of a thread, in whatever order Slack gives them. A failed page fails the whole read. */
  async messages(
    channel: string,
    ts: string,
    { retries }: { retries?: number } = {},
  ): Promise<{ messages: unknown[]; truncated: boolean }> {
    const messages = new Map<string, unknown>();
    const cursors = new Set<string>();
    let cursor: string | undefined;
    for (;;) {
      const request = { channel, ts, cursor, limit: 200, include_all_metadata: true };
      const answer = page.parse(await withRetries(() => this.#client.conversations.replies(request), retries));
      for (const message of answer.messages) messages.set(message.ts, message);
      cursor = answer.response_metadata.next_cursor;
      if (!cursor || cursors.has(cursor) || messages.size > maxMessages) {
        if (messages.size === 0) fail({ code: "root_deleted" });
        return { messages: [...messages.values()], truncated: Boolean(cursor || answer.has_more) };
      }
      cursors.add(cursor);
    }
  }

  /** This needs an optional scope, so if the lookup fails the details are left unknown and the capture goes on. */
  async channel(id: string): Promise<Channel> {
    const info = await this.#client.conversations.info({ channel: id }).catch(() => undefined);
    const channel = info?.channel;
    if (channel?.is_im || channel?.is_mpim) fail({ code: "direct_message" });
    return {
      name: channel?.name ?? null,
      private: channel?.is_private ?? null,
      external: channel === undefined ? null : Boolean(channel.is_ext_shared || channel.is_pending_ext_shared),
      archived: channel?.is_archived ?? false,
    };
  }

  /** Returns one page of a thread unchanged, so that `doctor` can check how Slack pages. */
  async page(
    channel: string,
    ts: string,
    limit: number,
    cursor?: string,
  ): Promise<{ ts: string[]; cursor: string | undefined }> {
    const answer = page.parse(
      await withRetries(() => this.#client.conversations.replies({ channel, ts, limit, cursor })),
    );
    return {
      ts: answer.messages.map((message) => message.ts),
      cursor: answer.response_metadata.next_cursor || undefined,
    };
  }

  async permalink(channel: string, ts: string): Promise<string | null> {
    const answer = await this.#client.chat.getPermalink({ channel, message_ts: ts }).catch(() => undefined);
    const { url } = this.identity;
    const built = url === undefined ? null : new URL(`/archives/${channel}/p${ts.replace(".", "")}`, url).href;
    return z.url().safeParse(answer?.permalink).data ?? built;
  }

  download(url: string, limit: number): Promise<Uint8Array | undefined> {
    return download(this.#connection, url, limit);
  }
}
