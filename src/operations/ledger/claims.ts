import * as z from "zod";
import { claimJson, evidenceJson } from "../../render/cli/ticket-json.ts";
import { claimItems } from "../../render/ledger/internal-report.ts";
import { whyText } from "../../render/ledger/why.ts";
import type { StampedRule } from "../../ticket/change.ts";
import { addClaim, judge, relabel, supersede } from "../../ticket/claims/claims.ts";
import { review as reviewRule } from "../../ticket/claims/reviews.ts";
import { claimOf, messageOf, newest } from "../../ticket/lookup.ts";
import type { Link } from "../../ticket/types/ledger.ts";
import { type Claim, claimKinds, type Ticket } from "../../ticket/types/ticket.ts";
import { clockOf } from "../core/context.ts";
import {
  claimId,
  evidenceId,
  type Fields,
  messageName,
  reviewedId,
  several,
  someWords,
  ticketName,
} from "../core/inputs.ts";
import { asPerson, defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate } from "../core/update-ticket.ts";
import { confirmIfCause } from "./losing-proof.ts";

export function claimDone(ticket: Ticket, id: string): Done {
  const claim = claimOf(ticket, id);
  const state = claim.state === "superseded" ? `superseded by ${claim.supersededBy}` : claim.state;
  return { ticket, said: `${claim.id} (${claim.kind}) is ${state}.`, fields: { claim: claimJson(ticket, claim) } };
}

export const claimFields = {
  text: someWords.describe("one statement"),
  kind: z.enum(claimKinds).default("note").describe("what sort of statement it is"),
  hedged: z.boolean().default(false).describe('it was said with doubt, as in "I think"'),
  via: z.enum(["work", "call", "dm"]).default("work").describe("where it came from"),
  from: someWords.max(100).optional().describe("who said it"),
  message: messageName.optional().describe("the thread's message that it comes from: its number, ts or link"),
};

export const addingClaim =
  ({ via, from, message, text, kind, hedged }: Fields<typeof claimFields>): StampedRule =>
  (ticket, stamp) => {
    const source: Claim["source"] =
      message === undefined
        ? { via, ts: null, from: from ?? null }
        : { via: "thread", ts: messageOf(ticket, message).ts };
    return addClaim(ticket, { text, kind, hedged, source }, stamp);
  };

export const claimAdd = defineOperation({
  name: "claim add",
  summary: "Add a statement from your own work, a call or a DM. It is a claim until evidence confirms it",
  example: 'claim add T-1 "The fee is added before the idempotency check" --kind hypothesis',
  action: "ticket.write",
  input: z.strictObject({ ticket: ticketName, ...claimFields }),
  positional: ["ticket", "text..."],
  verbatim: ["message", "kind", "via"],
  async handle(context, input) {
    const ticket = await syncAndUpdate(context, input.ticket, addingClaim(input));
    return claimDone(ticket, newest(ticket.claims).id);
  },
  answer: doneAnswer,
});

export const labelFields = {
  claim: claimId,
  kind: z.enum(claimKinds).optional().describe("its kind"),
  hedged: z.enum(["yes", "no"]).optional().describe("whether it was said with doubt"),
};

export const labelling =
  ({ claim, kind, hedged }: Fields<typeof labelFields>): StampedRule =>
  (ticket) =>
    relabel(ticket, claim, { kind, hedged: hedged && hedged === "yes" });

export const claimLabel = defineOperation({
  name: "claim label",
  summary: "Correct a claim's kind or its hedge mark",
  example: "claim label T-1 C3 --kind hypothesis",
  action: "ticket.write",
  input: z
    .strictObject({ ticket: ticketName, ...labelFields })
    .refine(({ kind, hedged }) => kind ?? hedged, "Give --kind or --hedged"),
  positional: ["ticket", "claim"],
  verbatim: ["kind", "hedged"],
  handle: async (context, input) =>
    claimDone(await syncAndUpdate(context, input.ticket, labelling(input)), input.claim),
  answer: doneAnswer,
});

export const supersedeFields = { claim: claimId, by: claimId.describe("the claim that replaces it") };
export const judgementFields = { claim: claimId, evidence: several(evidenceId).describe("what shows it") };

export const claimSupersede = defineOperation({
  name: "claim supersede",
  summary: "Mark a claim as replaced by a correction or a later decision. It stays visible",
  example: "claim supersede T-1 C2 --by C5",
  action: "ticket.write",
  input: z.strictObject({ ticket: ticketName, ...supersedeFields }),
  positional: ["ticket", "claim"],
  async handle(context, { ticket, claim, by }) {
    await confirmIfCause(context, ticket, claim, `claim supersede ${ticket} ${claim}`);
    return claimDone(
      await syncAndUpdate(context, ticket, (before, stamp) => supersede(before, claim, by, stamp)),
      claim,
    );
  },
  answer: doneAnswer,
});

const judging = (name: string, stance: Link["stance"], summary: string) =>
  defineOperation({
    name,
    summary,
    example: `${name} T-1 C4 --evidence E1`,
    action: "ticket.write",
    input: z.strictObject({ ticket: ticketName, ...judgementFields }),
    positional: ["ticket", "claim"],
    async handle(context, { ticket, claim, evidence }) {
      if (stance === "refutes") await confirmIfCause(context, ticket, claim, `refute ${ticket} ${claim}`);
      return claimDone(
        await syncAndUpdate(context, ticket, (before, stamp) => judge(before, claim, stance, evidence, stamp)),
        claim,
      );
    },
    answer: doneAnswer,
  });

export const confirm = judging("confirm", "confirms", "Make a claim a fact, on evidence");
export const refute = judging("refute", "refutes", "Rule a claim out, on evidence");

export const review = defineOperation({
  name: "review",
  summary: "Accept or reject someone else's fact or verification",
  example: 'review T-1 V1 --reject "The test never retries the request"',
  action: "ticket.review",
  input: z
    .strictObject({
      ticket: ticketName,
      subject: reviewedId,
      accept: z.boolean().default(false).describe("it holds"),
      reject: someWords.optional().describe("why it does not hold"),
    })
    .refine(({ accept, reject }) => accept === (reject === undefined), "Give either --accept or --reject REASON"),
  positional: ["ticket", "subject"],
  async handle(context, { ticket: name, subject, accept: accepted, reject: note = null }): Promise<Done> {
    // A person's acceptance can stand in for proof, so it is confirmed like anything else that only a person may do.
    if (context.call.actor.role === "operator") await asPerson(context, "evidence.vouch", `review ${name} ${subject}`);
    const ticket = await syncAndUpdate(context, name, (before, stamp) =>
      reviewRule(before, subject, { accepted, note }, stamp, context.settings.policy.localOperator),
    );
    return {
      ticket,
      said: `${subject} is ${accepted ? "accepted" : "rejected"}.`,
      fields: { review: newest(ticket.reviews) },
    };
  },
  answer: doneAnswer,
});

export const why = defineOperation({
  name: "why",
  summary: "Tell where a claim came from, when and on what it became a fact, and who reviewed it",
  example: "why T-1 C4",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName, claim: claimId }),
  positional: ["ticket", "claim"],
  handle(context, input) {
    const { store } = context;
    const ticket = store.load(input.ticket);
    const claim = claimOf(ticket, input.claim);
    const subjects = [claim.id, ...claim.links.map(({ evidence }) => evidence)];
    const events = store
      .events(ticket.id)
      .filter(
        ({ subject, type }) => subject === claim.id || (type === "evidence.withdrawn" && subjects.includes(subject)),
      );
    return { ticket, claim, events, zone: clockOf(context).zone };
  },
  answer: ({ ticket, claim, events, zone }) => ({
    json: {
      claim: claimJson(ticket, claim),
      evidence: ticket.evidence
        .filter(({ id }) => claim.links.some(({ evidence }) => evidence === id))
        .map(evidenceJson),
      reviews: ticket.reviews.filter(({ subject }) => subject === claim.id),
      events,
    },
    text: whyText(ticket, claim, events, zone),
  }),
});

export const claimList = defineOperation({
  name: "claim list",
  summary: "List a ticket's claims, all of them or one kind",
  example: "claim list T-1 --kind hypothesis",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName, kind: z.enum(claimKinds).optional().describe("only this kind") }),
  positional: ["ticket"],
  handle(context, { ticket: name, kind }) {
    const ticket = context.store.load(name);
    return {
      ticket,
      claims: ticket.claims.filter((claim) => kind === undefined || claim.kind === kind),
      zone: clockOf(context).zone,
    };
  },
  answer: ({ ticket, claims, zone }) => ({
    json: { claims: claims.map((claim) => claimJson(ticket, claim)) },
    text: claimItems(ticket, claims, zone).join("\n") || "There are none.",
  }),
});

export const operations = [claimAdd, claimLabel, claimList, claimSupersede, confirm, refute, review, why];
