import * as z from "zod";
import { fail } from "../../errors.ts";
import type { Transaction } from "../../store/store.ts";
import { type Change, chain, type StampedRule, unchanged } from "../../ticket/change.ts";
import { linkTracker, setDetails, setSide } from "../../ticket/details.ts";
import { claimOf, messageOf } from "../../ticket/lookup.ts";
import { oneLine } from "../../ticket/text.ts";
import { parseTicketName } from "../../ticket/thread/identity.ts";
import { split as splitRule } from "../../ticket/thread/split.ts";
import { beginWait, endWait } from "../../ticket/turn/waiting.ts";
import { sideNames } from "../../ticket/types/thread.ts";
import { languages, parties, priorities, type Ticket } from "../../ticket/types/ticket.ts";
import { demand } from "../../ticket/workflow/gaps.ts";
import { openGaps } from "../../ticket/workflow/status.ts";
import type { Context } from "../core/context.ts";
import { claimId, messageName, several, someWords, ticketName } from "../core/inputs.ts";
import { asPerson, defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncWorktrees } from "../core/update-ticket.ts";
import { confirmSeen } from "../reply/seen.ts";
import { relateTickets } from "./relate.ts";

const title = someWords.max(120).transform(oneLine);
const orNull = <Value extends string>(value: Value | undefined) =>
  value === "none" ? null : (value as Exclude<Value, "none"> | undefined);

const authorAndSide = z
  .string()
  .trim()
  .regex(/^[^=].*=(?:us|client|none)$/, "should be an author and a side, such as Rina=client or 3=us");

const correctingSide = (text: string): StampedRule => {
  const at = text.lastIndexOf("=");
  const side = sideNames.find((each) => each === text.slice(at + 1)) ?? null;
  return (ticket, stamp) => setSide(ticket, text.slice(0, at).trim(), side, stamp);
};

function trackerIn(text: string): string {
  const parsed = parseTicketName(text);
  return parsed.by === "tracker"
    ? parsed.tracker
    : fail({ code: "bad_usage", reason: "A tracker id looks like ENG-123 or org/repo#45.", mistake: "tracker_id" });
}

/** A tracker id finds one ticket, so no other may hold it. */
function linking({ find, stamp }: Transaction, ticket: Ticket, tracker: string, linked: boolean): Change {
  const holder = find(tracker)?.id ?? ticket.id;
  if (holder !== ticket.id)
    fail(
      stamp.actor.ticket === undefined ? { code: "tracker_taken", tracker, ticket: holder } : { code: "outside_shift" },
    );
  return linkTracker(ticket, tracker, linked);
}

/** Leaves the ticket with exactly these tracker ids. */
function relinking(transaction: Transaction, ticket: Ticket, typed: readonly string[]): Change {
  const wanted = typed.filter((each) => each !== "none").map(trackerIn);
  return chain(
    ticket,
    ...[...ticket.trackers, ...wanted].map(
      (tracker) => (next: Ticket) => linking(transaction, next, tracker, wanted.includes(tracker)),
    ),
  );
}

/** Only a person makes a ticket wait. From an agent, whom it waits on is a note, and the ticket stays where it is seen. */
async function waiting(context: Context, name: string, on: Ticket["waitingOn"]): Promise<StampedRule> {
  if (on === null || on === "us" || context.call.actor.role !== "operator")
    return (ticket) =>
      on !== null && on === ticket.waitingOn
        ? unchanged(ticket)
        : chain(ticket, endWait, (next) => setDetails(next, { waitingOn: on }));
  const seen = await confirmSeen(context, name, "evidence.vouch", `set ${name} --waiting-on ${on}`);
  return (ticket, { time }) => {
    demand(ticket, openGaps(ticket));
    return beginWait(ticket, on, seen, time);
  };
}

export const set = defineOperation({
  name: "set",
  summary:
    "Set the priority, the promised date, who the ticket waits on, its title, its tracker ids, the client's language or an author's side",
  example: "set T-1 --priority high --promised 2026-03-12 --waiting-on release",
  action: "ticket.write",
  input: z
    .strictObject({
      ticket: ticketName,
      priority: z.enum(priorities).optional().describe("how urgent it is"),
      promised: z
        .union([z.iso.date(), z.literal("none")], "should be a day such as 2026-03-12, or none")
        .optional()
        .describe("the day by which the client was promised news, or none"),
      waitingOn: z
        .enum([...parties, "none"])
        .optional()
        .describe("whom it waits on. From a person, this puts it in the tray `waiting`"),
      title: title.optional().describe("a better title"),
      tracker: several(z.string().trim()).describe("a tracker id, in place of those that it has, or none"),
      language: z.enum(languages).optional().describe("the language of replies"),
      side: several(authorAndSide).describe(
        "AUTHOR=us, AUTHOR=client or AUTHOR=none, by name, id or the number of their message. A person only",
      ),
    })
    .refine(({ ticket: _, ...details }) => Object.values(details).flat().some(Boolean), "Give something to set"),
  positional: ["ticket"],
  verbatim: ["priority", "promised", "waitingOn", "language", "side"],
  async handle(context, { ticket: name, promised, waitingOn, side, tracker, ...details }): Promise<Done> {
    if (side.length > 0) await asPerson(context, "evidence.vouch", `set ${name} --side ${side.join(" --side ")}`);
    const all = { ...details, promised: orNull(promised) };
    const wait: StampedRule =
      waitingOn === undefined ? unchanged : await waiting(context, name, orNull(waitingOn) ?? null);
    await syncWorktrees(context, name);
    const ticket = await context.store.transact(context.call, (transaction) => {
      const before = transaction.load(name);
      const change = chain(
        before,
        (next) => setDetails(next, all),
        (next) => wait(next, transaction.stamp),
        (next) => (tracker.length === 0 ? unchanged(next) : relinking(transaction, next, tracker)),
        ...side.map((each) => (next: Ticket) => correctingSide(each)(next, transaction.stamp)),
      );
      return transaction.save(before, change);
    });
    return { ticket, said: "Set." };
  },
  answer: doneAnswer,
});

export const link = defineOperation({
  name: "link",
  summary: "Link a tracker id, which then finds the ticket in every command; or relate another ticket to it",
  example: "link T-1 ENG-123",
  action: "ticket.write",
  input: z.strictObject({
    ticket: ticketName,
    tracker: z.string().describe("such as ENG-123 or org/repo#45, or the issue's address; or a ticket, such as T-7"),
    remove: z.boolean().default(false).describe("take the link away"),
  }),
  positional: ["ticket", "tracker"],
  async handle(context, { ticket: name, tracker: text, remove }): Promise<Done> {
    const { store, call } = context;
    // A bare number is more likely an issue's than a ticket's.
    const isTicket = ["id", "permalink"].includes(parseTicketName(text).by) && !/^\s*#?\d+\s*$/.test(text);
    if (isTicket) return relateTickets(context, name, text, !remove);
    const tracker = trackerIn(text);
    const ticket = await store.transact(call, (transaction) => {
      const before = transaction.load(name);
      return transaction.save(before, linking(transaction, before, tracker, !remove));
    });
    return {
      ticket,
      said: `${tracker} ${remove ? "no longer" : "now"} finds it.`,
      fields: { trackers: ticket.trackers },
    };
  },
  answer: doneAnswer,
});

export const split = defineOperation({
  name: "split",
  summary: "Give a second problem in the thread a ticket of its own, which replies to the same thread",
  example: 'split T-1 "Receipt PDF is blank" --message 13 --message 14',
  action: "ticket.write",
  input: z
    .strictObject({
      ticket: ticketName,
      title: title.describe("the new ticket's title"),
      message: several(messageName).describe("move this message's open claims: its number, ts or link"),
      claim: several(claimId).describe("move this claim"),
    })
    .refine(({ message, claim }) => message.length + claim.length > 0, "Say what moves, with --message or --claim"),
  positional: ["ticket", "title..."],
  verbatim: ["message"],
  async handle({ store, call }, input): Promise<Done> {
    const ticket = await store.transact(call, ({ load, save, nextId, stamp }) => {
      const before = load(input.ticket);
      const messages = input.message.map((name) => messageOf(before, name).ts);
      const named = input.claim.map((id) => claimOf(before, id));
      const claims = before.claims.filter(
        (claim) => named.includes(claim) || (claim.state === "open" && messages.includes(claim.source.ts ?? "")),
      );
      const { rest, part } = splitRule(before, { id: nextId(), title: input.title, claims }, stamp);
      save(before, rest);
      return save(undefined, part);
    });
    return { ticket, said: `${ticket.id} is split off.`, fields: { tickets: [{ id: ticket.id, key: ticket.key }] } };
  },
  answer: doneAnswer,
});

export const operations = [set, link, split];
