import * as z from "zod";
import { chain, type StampedRule, unchanged } from "../../ticket/change.ts";
import { claimNamed, ensureHypothesis } from "../../ticket/claims/claims.ts";
import { approvals, ownerToAsk, requestApproval } from "../../ticket/claims/owner-decisions.ts";
import { demandSeen } from "../../ticket/turn/unanswered.ts";
import { type HoldReason, outcomes, quickClosures } from "../../ticket/types/ledger.ts";
import { statuses } from "../../ticket/types/status.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { close as closeRule, reopen as reopenRule } from "../../ticket/workflow/closing.ts";
import { demand, gapIf } from "../../ticket/workflow/gaps.ts";
import { diagnose as diagnoseRule, move as moveRule, planNext, putOnHold } from "../../ticket/workflow/status.ts";
import type { Context } from "../core/context.ts";
import { type Fields, several, someWords, ticketName, words } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate } from "../core/update-ticket.ts";
import { syncAndReopen } from "../ledger/duplicates.ts";
import { confirmReopening } from "../ledger/losing-proof.ts";
import { confirmAfterReading } from "../reply/seen.ts";

export const next = defineOperation({
  name: "next",
  summary: "Say what to check or do next, so that anyone can pick the ticket up",
  example: 'next T-1 "Retry a payment on staging; expect one fee"',
  action: "ticket.write",
  input: z.strictObject({ ticket: ticketName, text: someWords.describe("the next step") }),
  positional: ["ticket", "text..."],
  handle: async (context, { ticket, text }): Promise<Done> => ({
    ticket: await syncAndUpdate(context, ticket, (before) => planNext(before, text)),
    said: "The next step is recorded.",
  }),
  answer: doneAnswer,
});

export const diagnosisFields = {
  leading: someWords.describe("a hypothesis: its id, or a new one in words"),
  rival: several(someWords).describe("another explanation: its id, or a new one in words"),
  unrivalled: someWords.optional().describe("why there is no other explanation"),
  check: words.default("").describe("the check that tells them apart"),
};

export const diagnosing =
  ({ leading, rival, unrivalled, check }: Fields<typeof diagnosisFields>): StampedRule =>
  (before, stamp) =>
    chain(
      before,
      ...[leading, ...rival].map((each) => (ticket: Ticket) => ensureHypothesis(ticket, each, stamp)),
      (ticket) => {
        const idOf = (each: string): string => claimNamed(ticket, each).id;
        const rivals = [...new Set(rival.map(idOf))];
        return diagnoseRule(ticket, { leading: idOf(leading), rivals, unrivalled: unrivalled ?? null, check });
      },
    );

export const diagnose = defineOperation({
  name: "diagnose",
  summary: "Name the leading hypothesis, its rivals, and the check that tells them apart",
  example: 'diagnose T-1 C4 --rival C5 --check "Retry an order that has no voucher"',
  action: "ticket.write",
  input: z.strictObject({ ticket: ticketName, ...diagnosisFields }),
  positional: ["ticket", "leading"],
  async handle(context, input): Promise<Done> {
    const ticket = await syncAndUpdate(context, input.ticket, diagnosing(input));
    const { diagnosis } = ticket;
    return {
      ticket,
      said: `${diagnosis?.leading} leads. Rivals: ${diagnosis?.rivals.join(", ") || "none"}.`,
      fields: { diagnosis },
    };
  },
  answer: doneAnswer,
});

export const closures = z.enum([...quickClosures, ...outcomes]);

const owner = someWords.optional();

export const moveFields = {
  status: z.enum(statuses).describe("where to"),
  reason: words.optional().describe("why; for blocked, what is missing; for needs_owner_decision, the question"),
  waitsOn: someWords
    .default("the operator")
    .describe("for blocked: who it waits on; with `client`, the draft asks them for it"),
  until: someWords.default("what is missing is supplied").describe("for blocked: the condition for going on"),
  owner: owner.describe("for needs_owner_decision: their member id, or their name in the thread"),
};
type Move = Fields<typeof moveFields>;

/** Asks for the person first, where the move closes the ticket or opens it again. */
export async function moving(context: Context, name: string, input: Move): Promise<StampedRule> {
  const { status, reason } = input;
  const wasClosed = context.store.head(name).status === "closed";
  const what = `move ${name} ${status}`;
  if (status === "closed") {
    const seen = await confirmAfterReading(context, name, what);
    return (before, stamp) => {
      demandSeen(before, stamp.actor.id, seen);
      return closeRule(before, { as: closures.safeParse(reason).data, reason: reason || null }, stamp);
    };
  }
  if (wasClosed) await confirmReopening(context, name, what);
  if (status === "needs_owner_decision") await checkOwnerCanSee(context, context.store.load(name), input.owner);
  return (before, stamp) =>
    chain(
      before,
      (current) => (wasClosed ? reopenRule(current, reason) : unchanged(current)),
      (current) =>
        status === "blocked" || status === "needs_owner_decision"
          ? putOnHold(current, holdFor(context, current, input), stamp)
          : moveRule(current, status, reason),
    );
}

/** An owner who cannot see the ticket would never get the question. */
async function checkOwnerCanSee({ door, settings }: Context, ticket: Ticket, named: string | undefined): Promise<void> {
  const asked = ownerToAsk(ticket, named, settings.policy.owners);
  demand(ticket, gapIf(asked !== "" && (await door.isHiddenFrom(asked, ticket.channel)), "owner_access", asked));
}

export const move = defineOperation({
  name: "move",
  summary: "Move to a status through every gate on the way. A refusal lists all that is missing",
  example: 'move T-1 blocked --reason "The server log of 9 March" --waits-on client --until "they send it"',
  action: "ticket.write",
  input: z.strictObject({ ticket: ticketName, ...moveFields }),
  positional: ["ticket", "status"],
  verbatim: ["status"],
  handle: async (context, input): Promise<Done> => ({
    ticket: await syncAndReopen(context, input.ticket, await moving(context, input.ticket, input)),
    said: "Moved.",
  }),
  answer: doneAnswer,
});

function holdFor(
  { settings }: Context,
  ticket: Ticket,
  { status, reason = "", waitsOn, until, owner }: Move,
): HoldReason {
  if (status === "blocked") return { status, missing: reason, waitsOn, until };
  return { status: "needs_owner_decision", question: reason, owner: ownerToAsk(ticket, owner, settings.policy.owners) };
}

const planPart = words.max(700).default("");

export const request = defineOperation({
  name: "request",
  summary: "Ask the owner to approve a deploy, a change to production or the use of a client's credentials",
  example:
    'request T-1 deploy --change "Deploy 4.2.1" --check "One fee on a retried order" --rollback "Deploy 4.2.0 again"',
  action: "approval.request",
  input: z.strictObject({
    ticket: ticketName,
    what: z.enum(approvals).describe("what needs approval"),
    change: planPart.describe("exactly what a person would do"),
    check: planPart.describe("how they will see that it worked"),
    rollback: planPart.describe("how they undo it"),
    owner: owner.describe("their member id, or their name in the thread; by default the only owner"),
  }),
  positional: ["ticket", "what"],
  verbatim: ["what"],
  async handle(context, { ticket: name, owner: named, ...plan }): Promise<Done> {
    const ticket = await syncAndUpdate(context, name, (before, stamp) =>
      requestApproval(before, plan, ownerToAsk(before, named, context.settings.policy.owners), stamp),
    );
    return { ticket, said: "The owner is asked. If they agree, a person carries it out: Threadcase never does." };
  },
  answer: doneAnswer,
});

export const operations = [next, diagnose, move, request];
