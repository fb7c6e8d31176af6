import { fail, type ThreadChoice } from "../errors.ts";
import { type Archive, type ArchivedThread, readThreads, survey } from "../intake/archive.ts";
import { badSource } from "../intake/json.ts";
import { toReading } from "../intake/reading.ts";
import type { Redact } from "../intake/redact.ts";
import { openSource } from "../intake/source.ts";
import type { Imported } from "../render/ticket-list.ts";
import type { Reading } from "../ticket/capture.ts";
import { parsePermalink } from "../ticket/identity.ts";
import { authoriseChannel } from "../ticket/permissions.ts";
import type { Context } from "./operation.ts";
import { saveReading } from "./save-reading.ts";

type Request = Readonly<{ source: string; all: boolean; thread?: string | undefined; channel?: string | undefined }>;

const maxChoices = 30;
// Each commit waits for the disk, so small threads share one. The batch is small enough not to keep other writers out.
const messagesPerCommit = 500;

export async function importThreads(context: Context, request: Request): Promise<Imported[]> {
  const redact = await context.redactor();
  const archive = await openSource(request.source, context.terminal.input);
  try {
    const imported: Imported[] = [];
    let batch: Reading[] = [];
    let size = 0;
    for await (const thread of readThreads(archive, await choose(archive, request, context, redact))) {
      batch.push(toReading(thread, redact));
      size += thread.messages.length;
      if (size < messagesPerCommit) continue;
      imported.push(...(await commit(context, batch)));
      [batch, size] = [[], 0];
    }
    return [...imported, ...(await commit(context, batch))];
  } finally {
    archive.close();
  }
}

const commit = ({ store, run }: Context, readings: readonly Reading[]): Promise<Imported[]> =>
  store.transact(run, (transaction) =>
    readings.map((reading) => {
      const { ticket, created, changed } = saveReading(transaction, reading);
      const { id, key, title, complete, messages } = ticket;
      return { id, key, title, complete, messages: messages.length, created, changed };
    }),
  );

async function choose(
  archive: Archive,
  request: Request,
  { settings: { policy } }: Context,
  redact: Redact,
): Promise<ArchivedThread[]> {
  const { source, all, thread } = request;
  const name = request.channel?.replace(/^#/, "").toLowerCase();
  const named = archive.channels.filter(({ id, info }) =>
    [undefined, id.toLowerCase(), info.name?.toLowerCase()].includes(name),
  );
  const [first = badSource(source, `it has no channel "${request.channel}"`)] = named;
  const allowed = named.filter(({ id }) => policy.channels.length === 0 || policy.channels.includes(id));
  if (allowed.length === 0) authoriseChannel(policy.channels, first.id);

  const threads = await survey(allowed, thread === undefined ? undefined : (parsePermalink(thread)?.ts ?? thread));
  if (threads.length === 0)
    badSource(source, thread === undefined ? "it holds no messages" : `it has no message ${thread}`);
  if (threads.length === 1) return threads;
  if (all) return threads.filter(({ replies }) => replies > 0);

  const choices: ThreadChoice[] = [];
  for await (const raw of readThreads(archive, threads.slice(0, maxChoices))) {
    const { title, channel, channelInfo, rootTs, messages } = toReading(raw, redact);
    choices.push({ channel: channelInfo.name ?? channel, ts: rootTs, replies: messages.length - 1, opening: title });
  }
  return fail({ code: "choose_thread", choices, total: threads.length });
}
