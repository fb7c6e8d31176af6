import * as z from "zod";
import type { Channel, ThreadAddress } from "../../ticket/types/thread.ts";

/**
 * Slack omits fields, blanks them and changes their shape. A field that does not parse is treated as absent, so that
 * the rest of the message is still read.
 */
export const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
export const optionalText = optional(z.string().min(1));

export const tsForm = /^\d{1,11}(?:\.\d{1,9})?$/;
const ts = z.string().regex(tsForm);

export const profile = z.object({ display_name: optionalText, real_name: optionalText, name: optionalText });

export const slackMessage = z.object({
  ts,
  thread_ts: optional(ts),
  subtype: optionalText,
  text: optionalText,
  user: optionalText,
  username: optionalText,
  user_profile: optional(profile),
  bot_id: optionalText,
  bot_profile: optional(profile),
  team: optionalText,
  user_team: optionalText,
  channel: optionalText,
  reply_count: optional(z.number()),
  edited: optional(z.object({ ts })),
  blocks: optional(z.array(z.unknown())),
  attachments: optional(z.array(z.unknown())),
  files: optional(z.array(z.unknown())),
  file: z.unknown().optional(),
  comment: optional(z.object({ user: optionalText })),
  metadata: optional(
    z.object({ event_type: z.string(), event_payload: optional(z.object({ send_id: optionalText })) }),
  ),
});
export type SlackMessage = z.infer<typeof slackMessage> & { readonly pastedTime?: string };

/** A file that was read from a bundle. */
export type InnerFile = Readonly<{ name: string }> & (Readonly<{ text: string }> | Readonly<{ image: Uint8Array }>);

/** Only a bundle has `inner`. */
export type FileContent =
  | Readonly<{ text: string; inner?: readonly InnerFile[] }>
  | Readonly<{ image: Uint8Array }>
  | Readonly<{ unread: string }>;

/** Names of users and channels, by id. */
export type Names = ReadonlyMap<string, string>;

/** A thread as Slack or a file gave it, before redaction. It must never be stored or logged. */
export type RawThread = ThreadAddress &
  Readonly<{
    /** The bot's own id when the thread came from Slack itself, else null. */
    readBy: string | null;
    /** The source itself said that there are more messages. */
    truncated: boolean;
    permalink: string | null;
    channelInfo: Channel;
    names: Names;
    /** By file id. */
    files: ReadonlyMap<string, FileContent>;
    messages: readonly SlackMessage[];
  }>;

export const rootTsOf = ({ ts, thread_ts }: SlackMessage): string => thread_ts ?? ts;

export const nameIn = (named: z.infer<typeof profile> | undefined): string | undefined =>
  named?.display_name ?? named?.real_name ?? named?.name;

export const isByApp = ({ bot_id, subtype }: SlackMessage): boolean =>
  bot_id !== undefined || subtype === "bot_message";
