import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { fail } from "../../errors.ts";
import { count } from "../../render/words.ts";
import { decodeText, readUpTo } from "../../text-file.ts";
import { chain, signed, unchanged } from "../../ticket/change.ts";
import { artifactsOf, erasedTicket, formsOf, rewriteProse, withoutCutValue } from "../../ticket/erasure.ts";
import { readThread } from "../../ticket/reading/follow.ts";
import { printable } from "../../ticket/text.ts";
import { imagesOf } from "../../ticket/thread/attachments.ts";
import { threadKey } from "../../ticket/thread/identity.ts";
import type { Context } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";

const longestValue = 20_000;

async function readValue({ door, call }: Context): Promise<string> {
  if (call.actor.role === "operator") door.echo("Paste the value, then press Enter and Ctrl+D.\n");
  const value = printable(decodeText(await readUpTo(door.input(), longestValue))).trim();
  if (value.length >= 4 && value.length < longestValue && !"[redacted]".includes(value)) return value;
  return fail({
    code: "bad_usage",
    reason:
      "Give the value on standard input, 4 to 20,000 characters long. As an argument it would stay in your shell's history.",
  });
}

/** The last step of both commands, and the only one that can be left undone. Running the command again finishes it.
 * Returns the folders that may still hold a copy. */
async function finish(
  { store, settings }: Context,
  tickets: readonly string[],
  artifacts: readonly string[],
): Promise<string[]> {
  const undone = await store.maintenance.removeLeftovers(tickets, artifacts);
  if (undone !== undefined) fail({ code: "removal_unfinished", left: undone });
  // Someone chose to make each of these, so only they remove them.
  return [settings.backups, join(settings.home, "replaced"), join(settings.home, "evals")].filter(existsSync);
}

const copiesLines = (copies: readonly string[]): string[] =>
  copies.map((path) => `Left as it is, and may hold a copy: ${path}`);

export const redact = defineOperation({
  name: "redact",
  summary: "Remove a secret that got through, given on standard input, from every ticket, and keep it out from now on",
  example: "redact T-1 < secret.txt",
  action: "text.redact",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  async handle(context, input) {
    const { store, call } = context;
    const { id } = store.head(input.ticket);
    const value = await readValue(context);
    const forms = formsOf(value);
    const { ban, bannedFinder } = await import("../../intake/secrets/banned.ts");
    const isBanned = (form: string): boolean =>
      store.maintenance
        .bannedValues()
        .some((known) => known.length === form.length && [...bannedFinder(known)(form)].length > 0);
    // First, so that a capture running beside this cannot bring it back.
    await store.maintenance.ban(forms.filter((form) => !isBanned(form)).map(ban));

    const clean = await context.redactor();
    const text = (words: string): string => clean(withoutCutValue(words, value));
    const cleanReply = await context.redactor({ keepContacts: true });
    const reply = (words: string): string => cleanReply(withoutCutValue(words, value));
    const replaced = store.artifacts.copyHolding(forms, clean);
    const rewrite = { text, reply, artifact: (hash: string) => replaced.get(hash) ?? hash };
    const changed = await store.transact(call, ({ load, save, holding, rewriteDetails }) =>
      [...new Set([id, ...[...forms, value.slice(0, 8), ...replaced.keys()].flatMap(holding)])].flatMap((name) => {
        const before = store.load(name);
        const after = rewriteProse(before, rewrite);
        rewriteDetails(name, text);
        if (JSON.stringify(before) === JSON.stringify(after)) return [];
        // A quotation may hold a piece of the value that is too short to recognise, so the thread is read again.
        const redacted = chain(
          after,
          (ticket) => ({ ticket, events: [{ type: "text.redacted", subject: name }] }),
          (ticket) => unchanged(readThread(ticket).ticket),
        );
        return save(load(name), redacted);
      }),
    );
    const tickets = changed.map((ticket) => ticket.id);
    const copies = await finish(context, tickets, [...replaced.keys()]);
    const posted = changed.some(({ live }) => live);
    const withImages = [...new Set([id, ...tickets])].filter((name) => imagesOf(store.load(name)).length > 0);
    return { tickets, files: replaced.size, posted, copies, withImages };
  },
  answer: ({ tickets, files, posted, copies, withImages }) => ({
    json: { tickets, files, copies },
    text: [
      tickets.length + files === 0
        ? "No ticket held that exact value."
        : `Removed from ${count(tickets.length, "ticket")} (${tickets.join(", ")}) and ${count(files, "file")}.`,
      "It will be kept out of later captures.",
      ...withImages.map(
        (id) => `${id} has images, which cannot be redacted. If one shows the value: threadcase erase ${id}`,
      ),
      `Next: replace the secret itself. It may still be in ${posted ? "Slack, in " : ""}backups, and in any case.md that was copied.`,
      ...copiesLines(copies),
    ].join("\n"),
  }),
});

export const erase = defineOperation({
  name: "erase",
  summary:
    "Remove everything that a ticket holds, for good. Its id and its events, without their text, remain. A person only",
  example: "erase T-1",
  action: "ticket.erase",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  async handle(context, input) {
    const { store, call } = context;
    const before = store.load(input.ticket);
    const others = await store.transact(call, ({ load, save, onRoot, deleteContent, stamp }) => {
      if (before.erased === null) {
        const ticket = load(before.id);
        if (ticket.sends.some(({ state }) => state === "sending"))
          fail({ code: "send_in_progress", ticket: ticket.id });
        deleteContent(ticket.id);
        save(ticket, {
          ticket: erasedTicket(ticket, signed(stamp)),
          events: [{ type: "ticket.erased", subject: ticket.id }],
        });
      }
      return onRoot(before.rootTs).filter((head) => head.erased === null && threadKey(head) === threadKey(before));
    });
    const copies = await finish(
      context,
      [before.id],
      [...artifactsOf(before), ...imagesOf(before).map(({ artifact }) => artifact)],
    );
    return {
      copies,
      id: before.id,
      others: others.map(({ id }) => id),
      worktrees: before.worktrees.map(({ path }) => path),
    };
  },
  answer: ({ id, others, worktrees, copies }) => ({
    json: { ticket: { id, status: "closed" }, same_thread: others, worktrees, copies },
    text: [
      `${id} is erased.`,
      ...(others.length > 0
        ? [`Next: ${others.join(", ")} holds the same thread. Erase it too, if the thread must go.`]
        : []),
      ...worktrees.map((path) => `Its worktree was left as it is: ${path}`),
      ...copiesLines(copies),
    ].join("\n"),
  }),
});

export const operations = [redact, erase];
