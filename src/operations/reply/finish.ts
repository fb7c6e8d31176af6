import * as z from "zod";
import { fail } from "../../errors.ts";
import { cautionText } from "../../render/reply/cautions.ts";
import { chain, unchanged } from "../../ticket/change.ts";
import { dismissRemarks, releaseDoubts } from "../../ticket/github/following.ts";
import { changedWorktrees, messageOf, newest } from "../../ticket/lookup.ts";
import { provesCurrentTree } from "../../ticket/proof/current-verification.ts";
import { markClientConfirmed, markReleased } from "../../ticket/proof/verification.ts";
import { stepOf } from "../../ticket/turn/step.ts";
import type { Reason } from "../../ticket/turn/tray.ts";
import { demandSeen } from "../../ticket/turn/unanswered.ts";
import { dismiss as dismissRule } from "../../ticket/turn/waiting.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { close as closeRule, type Ending, reopen as reopenRule } from "../../ticket/workflow/closing.ts";
import { undoClose, undoOnClaim } from "../../ticket/workflow/undo.ts";
import { tagWithoutChange } from "../../worktree/branch/tags.ts";
import { gitWith } from "../../worktree/git.ts";
import type { Context } from "../core/context.ts";
import { claimId, messageName, someWords, ticketName } from "../core/inputs.ts";
import { asPerson, defineOperation, parseInput } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate, syncWorktrees } from "../core/update-ticket.ts";
import { visibleTicket } from "../core/visibility.ts";
import { claimDone } from "../ledger/claims.ts";
import { linkToOriginal, syncAndReopen } from "../ledger/duplicates.ts";
import { confirmReopening } from "../ledger/losing-proof.ts";
import { withTags } from "../team/clones.ts";
import { closures } from "../work/status.ts";
import { closeImported } from "./close-imported.ts";
import { draftReport } from "./draft.ts";
import { confirmAfterReading } from "./seen.ts";

export const released = defineOperation({
  name: "released",
  summary: "Record that the verified change has reached users. A person only",
  example: "released T-1 4.2.1",
  action: "evidence.vouch",
  input: z.strictObject({ ticket: ticketName, version: someWords.max(100).describe("the version that holds it") }),
  positional: ["ticket", "version"],
  asksItself: () => true,
  async handle(context, { ticket: name, version }): Promise<Done> {
    const before = context.store.load(name);
    await checkTags(context, before, version);
    for (const doubt of releaseDoubts(before)) context.door.echo(`Warning: ${cautionText(doubt)}\n`);
    await asPerson(context, "evidence.vouch", `released ${name}`);
    const ticket = await syncAndUpdate(context, name, (current, stamp) =>
      chain(
        current,
        (next) => markReleased(next, version, stamp),
        (next) => draftReport(context, next, stamp),
      ),
    );
    const warnings = releaseDoubts(ticket).map((doubt) => `Warning: ${cautionText(doubt)}`);
    return { ticket, said: [`Released in ${version}.`, ...warnings].join("\n") };
  },
  answer: doneAnswer,
});

/** A tag that was cut before the merge is a release without the fix. */
async function checkTags(context: Context, ticket: Ticket, version: string): Promise<void> {
  if (!provesCurrentTree(ticket)) return;
  const git = gitWith(context.settings.childEnvironment);
  const tags = await Promise.all(
    changedWorktrees(ticket).map(async (each) =>
      tagWithoutChange(git, { ...each, repo: await withTags(context, ticket, each) }, version),
    ),
  );
  // Each repository may count its versions on its own, so one tag alone says nothing.
  if (tags[0] !== undefined && !tags.includes(undefined)) fail({ code: "tag_lacks_change", tag: tags[0] });
}

export const clientSaid = defineOperation({
  name: "client-said",
  summary: "Record the client's word that it works for them. A person only",
  example: "client-said T-1 --message 15",
  action: "evidence.vouch",
  input: z
    .strictObject({
      ticket: ticketName,
      text: someWords.optional().describe("what they said, and where, if not in the thread"),
      message: messageName.optional(),
    })
    .refine(
      ({ text, message }) => (text === undefined) !== (message === undefined),
      "Give either --message or what they said",
    ),
  positional: ["ticket", "text..."],
  verbatim: ["message"],
  async handle(context, { ticket: name, text = "", message }): Promise<Done> {
    const ticket = await syncAndUpdate(context, name, (current, stamp) =>
      chain(
        current,
        (next) => markClientConfirmed(next, message === undefined ? text : messageOf(next, message), stamp),
        (next) => draftReport(context, next, stamp),
      ),
    );
    return { ticket, said: `The client's word is ${newest(ticket.evidence).id}.` };
  },
  answer: doneAnswer,
});

const reportsSolution = ({ message, version, cause }: Ending): boolean => (message ?? version ?? cause) !== undefined;

/** A flag that goes with only one ending is enough to name it. */
function endingIn(input: Ending & { of?: string }): Ending["as"] {
  if (input.of !== undefined) return "duplicate";
  return input.as ?? (reportsSolution(input) ? "solved_in_thread" : undefined);
}

function closedAs({ id, closure, messages, related }: Ticket): string {
  if (closure?.as === "duplicate") {
    const original = related.find(({ type }) => type === "duplicate_of")?.ticket;
    return original === undefined
      ? `Closed as duplicate, with no original. To name one: \`threadcase undo ${id}\`, then \`threadcase close ${id} --of TICKET\`.`
      : `Closed as duplicate of ${original}.`;
  }
  const cited = messages.findIndex(({ ts }) => ts === closure?.message);
  return `Closed as ${closure?.as}${cited < 0 ? "" : `: reported in message ${cited + 1}, not proven`}.`;
}

export const close = defineOperation({
  name: "close",
  summary: "Close a ticket: on its verified outcome, or from any status with a plain reason. A person only",
  example: "close T-1 answered",
  action: "ticket.close",
  input: z
    .strictObject({
      ticket: ticketName,
      as: closures.optional().describe("how it ended; by default its verified outcome"),
      of: ticketName.optional().describe("for duplicate: the ticket that it repeats"),
      message: messageName
        .optional()
        .describe(
          "for solved_in_thread: the message that says so, by its number, ts or link; by default the client's latest",
        ),
      version: someWords.max(100).optional().describe("for solved_in_thread: the version said to hold the fix"),
      cause: someWords.optional().describe("for solved_in_thread: the cause that was reported"),
      reason: someWords.optional().describe("a note for whoever finds it later"),
    })
    .refine(({ as, of }) => of === undefined || as === undefined || as === "duplicate", "--of goes with duplicate")
    .refine(
      (input) => !reportsSolution(input) || endingIn(input) === "solved_in_thread",
      "--message, --version and --cause go with solved_in_thread",
    ),
  positional: ["ticket", "as"],
  verbatim: ["as", "of", "message"],
  asksItself: () => true,
  async handle(context, input): Promise<Done> {
    const { ticket: name, of, ...ending } = input;
    if (of !== undefined) await visibleTicket(context, of);
    const seen = await confirmAfterReading(context, name, `close ${name}`);
    await syncWorktrees(context, name);
    const ticket = await context.store.transact(context.call, (transaction) => {
      const before = transaction.load(name);
      demandSeen(before, context.call.actor.id, seen);
      const closed = transaction.save(before, closeRule(before, { ...ending, as: endingIn(input) }, transaction.stamp));
      return of === undefined ? closed : linkToOriginal(transaction, closed, of);
    });
    return { ticket, said: closedAs(ticket), fields: { closure: ticket.closure } };
  },
  answer: doneAnswer,
});

/** At the command line, `close` can also take a whole imported archive in place of one ticket. */
const closeCommand = defineOperation({
  ...close,
  input: z
    .strictObject({
      ...close.input.shape,
      ticket: ticketName.optional(),
      imported: z
        .boolean()
        .optional()
        .describe("in place of a ticket: close every imported ticket on which no work has begun, after asking"),
    })
    .refine(
      ({ imported, ...rest }) => (imported ? !Object.values(rest).some(Boolean) : rest.ticket !== undefined),
      "Name a ticket, or give --imported alone. `threadcase list --imported --status captured` shows what that would close",
    ),
  handle: async (context, { imported, ...one }) =>
    imported
      ? closeImported(context)
      : close.answer(await close.handle(context, parseInput(close.input, one, close.example)), context),
  answer: (answer) => answer,
});

const isAboutRemarks = (reason: Reason | null): boolean =>
  reason === "changes_requested" || reason === "review_comments";

export const dismiss = defineOperation({
  name: "dismiss",
  summary: "Record that there is nothing to answer, on an open or a closed ticket. A person only",
  example: "dismiss T-1",
  action: "ticket.close",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  asksItself: () => true,
  async handle(context, { ticket: name }): Promise<Done> {
    const seen = await confirmAfterReading(context, name, `dismiss ${name}`);
    const ticket = await syncAndUpdate(context, name, (before, stamp) =>
      chain(
        before,
        (next) => dismissRule(next, seen, stamp),
        (next) => (isAboutRemarks(stepOf(before).reason) ? dismissRemarks(next) : unchanged(next)),
      ),
    );
    return { ticket, said: "Nothing to answer. The next message brings it back to you." };
  },
  answer: doneAnswer,
});

export const reopen = defineOperation({
  name: "reopen",
  summary: "Open a closed ticket again. Its verification no longer counts. A person only",
  example: 'reopen T-1 --reason "It happened again on 4.2.1"',
  action: "ticket.close",
  input: z.strictObject({ ticket: ticketName, reason: someWords.optional().describe("why") }),
  positional: ["ticket"],
  asksItself: () => true,
  async handle(context, { ticket: name, reason }): Promise<Done> {
    await confirmReopening(context, name, `reopen ${name}`);
    return { ticket: await syncAndReopen(context, name, (before) => reopenRule(before, reason)), said: "It is open." };
  },
  answer: doneAnswer,
});

export const undo = defineOperation({
  name: "undo",
  summary: "Take back a mistake: the close, or a claim's replacement, or your own judgement of it. A person only",
  example: "undo T-1 C2",
  action: "ticket.close",
  input: z.strictObject({
    ticket: ticketName,
    claim: claimId
      .optional()
      .describe("the claim that was wrongly replaced, confirmed or ruled out; without it, the close"),
  }),
  positional: ["ticket", "claim"],
  async handle(context, { ticket: name, claim }): Promise<Done> {
    if (claim !== undefined) {
      const { localOperator } = context.settings.policy;
      return claimDone(
        await syncAndUpdate(context, name, (before, stamp) => undoOnClaim(before, claim, stamp, localOperator)),
        claim,
      );
    }
    const { id } = await syncAndReopen(context, name, undoClose);
    // Nobody looks at a closed ticket's worktrees, so an edit since the close is noticed only now.
    return { ticket: await syncWorktrees(context, id), said: "The close is undone." };
  },
  answer: doneAnswer,
});

export const operations = [released, clientSaid, closeCommand, dismiss, reopen, undo];
