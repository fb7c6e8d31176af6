import { ourPeople } from "../../config/policy.ts";
import { fail, type ThreadChoice } from "../../errors.ts";
import type { Redact } from "../../intake/secrets/redact.ts";
import { type Archive, type ArchivedThread, readThreads, survey } from "../../intake/sources/archive.ts";
import { badSource } from "../../intake/sources/json.ts";
import { openSource } from "../../intake/sources/source.ts";
import { toTranscript } from "../../intake/transcript.ts";
import type { Imported, LeftOut } from "../../render/cli/ticket-list.ts";
import { stampOf } from "../../store/store.ts";
import { authoriseChannel } from "../../ticket/access/permissions.ts";
import { blankTicket, capture } from "../../ticket/thread/capture.ts";
import { parsePermalink } from "../../ticket/thread/identity.ts";
import type { Context } from "../core/context.ts";
import { progressOf } from "../core/progress.ts";
import { importedAs, type Prepared, prepareCapture, saveThread } from "./save-thread.ts";
import { fromExport, threadFiles } from "./thread-files.ts";
import { headsOf, transcribe } from "./transcribe.ts";

export type Request = Readonly<{
  source: string;
  all: boolean;
  thread?: string | undefined;
  channel?: string | undefined;
}>;

const maxChoices = 30;
// Each commit waits for the disk, so small threads share one. The batch is small enough not to keep other writers out.
const messagesPerCommit = 500;

/** Past the first thousand, only each ticket's number is kept, so that the answer does not make memory grow. */
export type Imports = Readonly<{ first: Imported[]; others: number[] }> & LeftOut;
const describedInFull = 1000;

export async function importThreads(context: Context, request: Request): Promise<Imports> {
  const redact = await context.redactor();
  const archive = await openSource(request.source, context.door.input);
  try {
    const { threads, onCanvases } = await choose(archive, request, context, redact);
    const progress = progressOf(context, "threads captured");
    const imports: Imports = { first: [], others: [], setAside: archive.setAside, onCanvases };
    let batch: Prepared[] = [];
    let size = 0;
    for await (const thread of readThreads(archive, threads)) {
      progress(imports.first.length + imports.others.length + batch.length, threads.length);
      // A routine import must not bring back what a person erased.
      const heads = headsOf(context, thread, false);
      const erased = heads.every((head) => head.erased !== null) ? heads[0] : undefined;
      if (erased !== undefined && threads.length === 1) fail({ code: "ticket_erased", ticket: erased.id });
      if (erased !== undefined) continue;
      const files = await threadFiles(context, fromExport(archive.uploads), thread);
      batch.push(prepareCapture(context, await transcribe(context, { ...thread, files })));
      size += thread.messages.length;
      if (size < messagesPerCommit) continue;
      await commit(context, batch, imports, request.all);
      [batch, size] = [[], 0];
    }
    await commit(context, batch, imports, request.all);
    return imports;
  } finally {
    archive.close();
  }
}

async function commit(
  context: Context,
  batch: readonly Prepared[],
  { first, others }: Imports,
  isArchive: boolean,
): Promise<void> {
  const saved = await context.store.transact(context.call, (transaction) =>
    batch.map((prepared) => importedAs(saveThread(context, transaction, prepared, { isArchive }))),
  );
  for (const each of saved) {
    if (first.length < describedInFull) first.push(each);
    else others.push(Number(each.id.slice("T-".length)));
  }
}

type Chosen = Readonly<{ threads: ArchivedThread[]; onCanvases: number }>;

async function choose(archive: Archive, request: Request, context: Context, redact: Redact): Promise<Chosen> {
  const { policy } = context.settings;
  const { source, all, thread } = request;
  const name = request.channel?.replace(/^#/, "").toLowerCase();
  const named = archive.channels.filter(({ id, info }) =>
    [undefined, id.toLowerCase(), info.name?.toLowerCase()].includes(name),
  );
  const [first = badSource(source, `it has no channel "${request.channel}"`)] = named;
  const allowed = named.filter(({ id }) => policy.channels.length === 0 || policy.channels.includes(id));
  if (allowed.length === 0) authoriseChannel(policy.channels, first.id);

  const [progress, files] = [progressOf(context, "files checked"), allowed.flatMap(({ parts }) => parts).length];
  const found = await survey(
    allowed,
    thread === undefined ? undefined : (parsePermalink(thread)?.ts ?? thread),
    (done) => progress(done, files),
  );
  if (found.length === 0)
    badSource(source, thread === undefined ? "it holds no messages" : `it has no message ${thread}`);
  // A comment on a canvas is no request for help, so it is taken only when it is asked for.
  const isAskedFor = thread !== undefined || name !== undefined || (!all && found.every(({ onCanvas }) => onCanvas));
  const threads = found.filter(({ onCanvas }) => isAskedFor || !onCanvas);
  const onCanvases = found.length - threads.length;
  if (threads.length === 1) return { threads, onCanvases };
  if (all) return { threads: threads.filter(({ replies }) => replies > 0), onCanvases };

  const choices: ThreadChoice[] = [];
  for await (const raw of readThreads(archive, threads.slice(0, maxChoices))) {
    const transcript = toTranscript(raw, redact, () => "");
    const stamp = stampOf(context.call);
    const { ticket } = capture(blankTicket("", transcript, ourPeople(policy), stamp), transcript, stamp);
    const { title, channel, channelInfo, rootTs, messages } = ticket;
    choices.push({ channel: channelInfo.name ?? channel, ts: rootTs, replies: messages.length - 1, opening: title });
  }
  return fail({ code: "choose_thread", choices, total: threads.length });
}
