import { fail } from "../errors.ts";
import { toReading, usersIn } from "../intake/reading.ts";
import { rootTsOf, type SlackMessage, slackMessage } from "../intake/slack-message.ts";
import type { SlackReader } from "../slack-api/reader.ts";
import { authoriseChannel } from "../ticket/permissions.ts";
import { authorised, type Context } from "./operation.ts";
import { type Captured, saveReading } from "./save-reading.ts";

export type MessageAddress = Readonly<{ channel: string; ts: string }>;

/** Reads the whole thread around a message from Slack, then stores it in one step, so a failure leaves nothing. */
export function captureLive(context: Context, slack: SlackReader, address: MessageAddress): Promise<Captured> {
  return authorised(context, "thread.read", undefined, () => readAndSave(context, slack, address));
}

/** Reads a ticket's thread again. For a caller that has authorised its own, wider action. */
export function refresh(context: Context, slack: SlackReader, name: string): Promise<Captured> {
  const { id, live, channel, rootTs } = context.store.head(name);
  if (!live) fail({ code: "not_live", ticket: id });
  return readAndSave(context, slack, { channel, ts: rootTs }, id);
}

async function readAndSave(
  context: Context,
  slack: SlackReader,
  { channel, ts }: MessageAddress,
  wanted?: string,
): Promise<Captured> {
  authoriseChannel(context.settings.policy.channels, channel);
  if (channel.startsWith("D")) fail({ code: "direct_message" });
  const channelInfo = await slack.channel(channel);
  const { rootTs, messages, truncated } = await wholeThread(slack, channel, ts);
  const [names, permalink] = await Promise.all([slack.names(usersIn(messages)), slack.permalink(channel, rootTs)]);
  const { team, botId } = slack.identity;
  const raw = { team, channel, rootTs, readBy: botId, truncated, permalink, channelInfo, names, messages };
  const reading = toReading(raw, await context.redactor());
  return context.store.transact(context.run, (transaction) => saveReading(transaction, reading, wanted));
}

type Thread = Readonly<{ rootTs: string; messages: SlackMessage[]; truncated: boolean }>;

/** Asked for a reply, Slack returns that reply alone. It names its root, which is then read. */
async function wholeThread(slack: SlackReader, channel: string, ts: string): Promise<Thread> {
  const read = async (rootTs: string): Promise<Thread> => {
    const answer = await slack.messages(channel, rootTs);
    const messages = answer.messages.flatMap((message) => slackMessage.safeParse(message).data ?? []);
    return { rootTs, messages, truncated: answer.truncated || messages.length < answer.messages.length };
  };
  const thread = await read(ts);
  const asked = thread.messages.find((message) => message.ts === ts);
  return asked === undefined || rootTsOf(asked) === ts ? thread : read(rootTsOf(asked));
}
