import { fail } from "../../errors.ts";
import { addNames } from "../../intake/messages/names.ts";
import { rootTsOf, type SlackMessage, slackMessage } from "../../intake/messages/slack-message.ts";
import { usersIn } from "../../intake/transcript.ts";
import type { Imported } from "../../render/cli/ticket-list.ts";
import { connectionTo } from "../../slack-api/connection.ts";
import { SlackReader } from "../../slack-api/reader.ts";
import { authorise, authoriseChannel } from "../../ticket/access/permissions.ts";
import type { Permalink } from "../../ticket/thread/identity.ts";
import type { Context } from "../core/context.ts";
import { authorised } from "../core/operation.ts";
import { visibleAmong } from "../core/visibility.ts";
import { type Captured, importedAs, prepareCapture, type Saving, saveThread } from "./save-thread.ts";
import { fromSlack, threadFiles } from "./thread-files.ts";
import { headsOf, transcribe } from "./transcribe.ts";

export type MessageAddress = Readonly<{ channel: string; ts: string }>;

/** Reads the whole thread around a message from Slack, then stores it in one step, so a failure leaves nothing. */
export function captureLive(context: Context, slack: SlackReader, address: MessageAddress): Promise<Captured> {
  return authorised(context, "thread.read", undefined, async () => {
    // Showing the ticket will need to know whether the caller can read its channel, so Slack is asked that meanwhile.
    const [captured] = await Promise.all([readAndSave(context, slack, address), visibleAmong(context, [address])]);
    return captured;
  });
}

/**
 * From the command line. An agent may not borrow the data folder's token to read a thread that no operator chose.
 * A caller that brings the token itself could read the thread without Threadcase.
 */
export async function captureLink(context: Context, { channel, rootTs }: Permalink): Promise<Imported> {
  const { slack, borrowed } = await connect(context);
  const chosen = headsOf(context, { team: slack.identity.team, channel, rootTs }, true).some(
    ({ live, erased }) => live && erased === null,
  );
  if (borrowed && !chosen) authorise(context.call.actor, "thread.read");
  return importedAs(await readAndSave(context, slack, { channel, ts: rootTs }));
}

/** Reads a ticket's thread again. For a caller that has authorised its own, wider action. */
export function refresh(
  context: Context,
  slack: SlackReader,
  name: string,
  { onlyIfChanged = false } = {},
): Promise<Captured> {
  const { id, live, erased, channel, rootTs } = context.store.head(name);
  if (erased !== null) fail({ code: "ticket_erased", ticket: id });
  if (!live) fail({ code: "not_live", ticket: id });
  return readAndSave(context, slack, { channel, ts: rootTs }, { wanted: id, onlyIfChanged });
}

/** For `work`. An operator chose this thread, so Threadcase itself may read it again, whoever started the agent. */
export async function refreshWithOwnToken(context: Context, name: string): Promise<Captured> {
  return refresh(context, (await connect(context)).slack, name, { onlyIfChanged: true });
}

async function connect({ credentials }: Context): Promise<{ slack: SlackReader; borrowed: boolean }> {
  const { borrowed, ...settings } = await credentials.slack();
  return { slack: await SlackReader.connect(connectionTo(settings)), borrowed };
}

/** Two reads of one thread never overlap. If the earlier were saved last, it would undo an edit and delete a new message. */
const readAndSave = (
  context: Context,
  slack: SlackReader,
  address: MessageAddress,
  saving: Saving = {},
): Promise<Captured> => slack.turns.take(address, () => readThenSave(context, slack, address, saving));

async function readThenSave(
  context: Context,
  slack: SlackReader,
  { channel, ts }: MessageAddress,
  saving: Saving,
): Promise<Captured> {
  authoriseChannel(context.settings.policy.channels, channel);
  if (channel.startsWith("D")) fail({ code: "direct_message" });
  const [info, thread] = [slack.channel(channel), wholeThread(slack, channel, ts)];
  // Both are read at once. If both fail, the channel's reason is the better one: it knows a direct message.
  await Promise.allSettled([info, thread]);
  const [channelInfo, { rootTs, messages: read, truncated }] = [await info, await thread];
  const [known, permalink] = await Promise.all([slack.users.names(usersIn(read)), slack.permalink(channel, rootTs)]);
  // A guest carries our workspace's id, but is as likely a client as one of us.
  const messages = read.map((message) =>
    slack.users.isKnownGuest(message.user ?? "") ? { ...message, team: undefined, user_team: undefined } : message,
  );
  const names = addNames(known, messages);
  const { team, botId } = slack.identity;
  const files = await threadFiles(context, fromSlack(slack), { team, channel, rootTs, messages });
  const raw = { team, channel, rootTs, readBy: botId, truncated, permalink, channelInfo, names, messages, files };
  const prepared = prepareCapture(context, await transcribe(context, raw));
  return context.store.transact(context.call, (transaction) => saveThread(context, transaction, prepared, saving));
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
