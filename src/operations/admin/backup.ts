import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { fail, problemIn, systemCode } from "../../errors.ts";
import { packageInfo } from "../../package-files.ts";
import { ticketJson } from "../../render/cli/ticket-json.ts";
import { count, listed, shellWords } from "../../render/words.ts";
import type { Contents } from "../../store/maintenance/backup.ts";
import { artifactsOf } from "../../ticket/erasure.ts";
import { imagesOf } from "../../ticket/thread/attachments.ts";
import { abandonedCopies, removeScratch } from "../../worktree/clean-up.ts";
import { isInside } from "../../worktree/paths.ts";
import { type Context, callersPath, stepNow } from "../core/context.ts";
import { defineOperation } from "../core/operation.ts";

export const contentsText = ({ tickets, artifacts, damaged }: Contents): string =>
  listed(
    [
      `${count(tickets, "ticket")} and ${count(artifacts, "file")} of output.`,
      damaged.length > 0 &&
        `DAMAGED OR MISSING, so that their evidence has no output: ${damaged.slice(0, 5).join(", ")}.`,
    ],
    " ",
  );

export const backup = defineOperation({
  name: "backup",
  summary: "Copy the database, the artifacts and the policy into a dated folder. The bot may keep running",
  example: "backup ~/backups/threadcase",
  action: "data.keep",
  input: z.strictObject({
    folder: z.string().min(1).optional().describe("where the dated backups go; by default beside the data folder"),
  }),
  positional: ["folder"],
  verbatim: ["folder"],
  async handle(context, input) {
    const { store, call } = context;
    const { home, policyPath, backups, policy, worktrees, childEnvironment } = context.settings;
    const named = callersPath(context, input.folder ?? backups);
    const bad = (reason: string): never => fail({ code: "bad_backup", path: named, reason });
    if (isInside(home, named)) bad("it would be lost with the data folder. Choose a place outside it");
    if ([worktrees, ...policy.repositories].some((each) => isInside(each, named)))
      bad("agents and runs can read that folder. Choose a place outside the repositories and the worktrees");
    if (existsSync(named) && !statSync(named).isDirectory()) bad("it is a file. Name a folder");
    for (const half of abandonedCopies(named)) await removeScratch(childEnvironment, half);
    const folder = join(named, call.now().toISOString().replaceAll(":", "-"));
    const contents = await store.maintenance.backUp(folder, policyPath).catch((error: unknown) => {
      if (problemIn(error) !== undefined || systemCode(error) === undefined) throw error;
      return bad(`it cannot be written (${systemCode(error)})`);
    });
    return { folder, ...contents };
  },
  answer: (made) => ({
    status: made.damaged.length > 0 ? 1 : 0,
    json: { backup: made },
    text: `Backed up ${contentsText(made)} The tokens in .env are left out.\nTo bring it back: threadcase restore ${shellWords([made.folder])}`,
  }),
});

async function* everyTicket(context: Context): AsyncGenerator<object[]> {
  const { store, settings } = context;
  for (const id of store.ids()) {
    const ticket = store.load(id);
    const artifacts = Object.fromEntries(artifactsOf(ticket).map((hash) => [hash, store.artifacts.read(hash) ?? null]));
    const revisions = Object.fromEntries(ticket.drafts.map((draft) => [draft.id, draft.revisions]));
    const encoded = imagesOf(ticket).map(({ artifact }) => [
      artifact,
      store.artifacts.content(artifact)?.toString("base64") ?? null,
    ]);
    const images = encoded.length > 0 && { images: Object.fromEntries(encoded) };
    yield [
      {
        ...ticketJson(ticket, stepNow(context, ticket), settings.policy.command),
        revisions,
        artifacts,
        ...images,
        events: store.events(id),
      },
    ];
  }
}

export const dump = defineOperation({
  name: "dump",
  summary: "Print every ticket as one JSON value, with its events, each revision of its drafts, and its raw output",
  example: "dump > ~/tickets.json",
  action: "data.keep",
  input: z.strictObject({}),
  positional: [],
  handle: (context) => ({ pages: everyTicket(context), events: context.store.events(undefined, { ticket: null }) }),
  answer: ({ pages, events }) => ({
    json: { format: 1, version: packageInfo().version, events },
    text: "",
    stream: { name: "tickets", pages, form: "value" },
  }),
});

export const operations = [backup, dump];
