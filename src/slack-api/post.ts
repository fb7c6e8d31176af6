import { WebAPIRateLimitedError } from "@slack/web-api";
import type { PostOutcome } from "../ticket/reply/sends.ts";
import { replyEventType } from "../ticket/thread/messages.ts";
import type { Send } from "../ticket/types/permits.ts";
import { guardedClient, slackError } from "./client.ts";
import type { Connection } from "./connection.ts";
import { type Allows, deniedError } from "./guard.ts";
import { asPosted } from "./markdown/as-posted.ts";

/**
 * Errors that mean nothing was posted. Others, such as `internal_error`, can come back even though the post went out.
 */
const definiteRefusals = new Set([
  ...["channel_not_found", "not_in_channel", "is_archived", "cannot_reply_to_message", "thread_not_found"],
  ...["msg_too_long", "msg_blocks_too_long", "no_text", "invalid_arguments", "invalid_blocks", "metadata_too_large"],
  ...["invalid_metadata_format", "invalid_metadata_schema", "ratelimited", "rate_limited", "message_limit_exceeded"],
  ...["not_authed", "invalid_auth", "token_revoked", "token_expired", "account_inactive", "missing_scope"],
  ...["no_permission", "access_denied", "ekm_access_denied", "team_access_not_granted", deniedError],
]);

/** Allows a single post with exactly these fields. The permit is used up before the request is sent. */
export function permitFor(fields: Readonly<Record<string, string>>): Allows {
  const expected = Object.entries(fields);
  let spent = false;
  return (request) => {
    if (spent || request.to !== "api" || request.method !== "chat.postMessage") return false;
    spent =
      request.fields.size === expected.length && expected.every(([name, value]) => request.fields.get(name) === value);
    return spent;
  };
}

/** The only function that posts publicly. `send` must be stored in state `sending`; `text` is the confirmed text. */
export async function postOnce(connection: Connection, send: Send, text: string): Promise<PostOutcome> {
  const message = {
    channel: send.channel,
    thread_ts: send.threadTs,
    text: asPosted(text),
    parse: "none",
    link_names: false,
    unfurl_links: false,
    unfurl_media: false,
    metadata: { event_type: replyEventType, event_payload: { send_id: send.id } },
  } as const;
  const onWire = Object.entries(message).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  const permit: Allows = send.state === "sending" ? permitFor(Object.fromEntries(onWire)) : () => false;
  try {
    const answer = await guardedClient(connection, permit).chat.postMessage(message);
    if (answer.ts === undefined) return { state: "unknown", reason: "no_timestamp" };
    // If the root message was just deleted, Slack posts to the channel instead. Only `thread_ts` reveals that.
    const inThread = answer.message?.thread_ts === send.threadTs;
    return { state: "sent", postedTs: answer.ts, reason: inThread ? null : "outside_thread" };
  } catch (error) {
    const code = error instanceof WebAPIRateLimitedError ? "ratelimited" : (slackError(error) ?? "no_answer");
    const refused = definiteRefusals.has(code) || code.startsWith("restricted_action");
    return { state: refused ? "failed" : "unknown", reason: code };
  }
}
