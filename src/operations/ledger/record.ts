import * as z from "zod";
import { claimJson, evidenceJson } from "../../render/cli/ticket-json.ts";
import { listed } from "../../render/words.ts";
import type { StampedRule } from "../../ticket/change.ts";
import { judge, supersede } from "../../ticket/claims/claims.ts";
import { type NewEvidence, withdraw } from "../../ticket/claims/evidence.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { planNext } from "../../ticket/workflow/status.ts";
import { someWords, ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncWorktrees } from "../core/update-ticket.ts";
import { visibleTicket } from "../core/visibility.ts";
import { diagnosing, diagnosisFields, moveFields, moving } from "../work/status.ts";
import { addingClaim, claimFields, judgementFields, labelFields, labelling, supersedeFields } from "./claims.ts";
import { unlinkIfOpen } from "./duplicates.ts";
import { addingEvidence, evidenceFrom, evidenceInput, withdrawalFields } from "./evidence.ts";
import { relateIn } from "./relate.ts";

const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(100).default([]);

const input = z
  .strictObject({
    ticket: ticketName,
    claims: list(z.strictObject(claimFields)).describe("new claims, here named C+1, C+2…"),
    labels: list(z.strictObject(labelFields)).describe("corrected kinds and hedges"),
    withdraw: list(z.strictObject(withdrawalFields)).describe("evidence that cannot be relied on"),
    evidence: list(evidenceInput).describe(
      "new, here named E+1, E+2… A file's path, a commit, a message's number, or only text",
    ),
    confirm: list(z.strictObject(judgementFields)).describe("claims shown to be true"),
    refute: list(z.strictObject(judgementFields)).describe("claims ruled out"),
    supersede: list(z.strictObject(supersedeFields)).describe("claims corrected or reversed"),
    diagnosis: z.strictObject(diagnosisFields).optional().describe("as for `diagnose`"),
    related: list(ticketName).describe("earlier tickets about the same thing"),
    next: someWords.optional().describe("the next step, for whoever follows"),
    move: z.strictObject(moveFields).optional().describe("as for `move`"),
  })
  .refine(({ ticket: _, ...parts }) => Object.values(parts).flat().some(Boolean), "Give something to record");
type Input = z.output<typeof input>;

/** Gives `C+1` and `E+1` the ids that this call's first claim and first piece of evidence will get. */
const withIds = (asked: Input, { claims, evidence }: Ticket): Input =>
  JSON.parse(JSON.stringify(asked), (_, value: unknown) => {
    const [, letter, offset] = (typeof value === "string" && /^([CE])\+(\d+)$/.exec(value)) || [];
    const [known, added] = letter === "C" ? [claims, asked.claims] : [evidence, asked.evidence];
    // One that this call does not add stays as it was typed, and is refused under that name.
    return Number(offset) >= 1 && Number(offset) <= added.length ? `${letter}${known.length + Number(offset)}` : value;
  });

function stepsOf(asked: Input, gathered: readonly NewEvidence[]): StampedRule[] {
  const { diagnosis, next } = asked;
  return [
    ...asked.claims.map(addingClaim),
    ...asked.labels.map(labelling),
    ...asked.withdraw.map(
      (each): StampedRule =>
        (ticket, stamp) =>
          withdraw(ticket, each.evidence, each.reason, stamp),
    ),
    ...gathered.map((fields, at) => addingEvidence(fields, asked.evidence[at] ?? {})),
    ...asked.confirm.map(
      (each): StampedRule =>
        (ticket, stamp) =>
          judge(ticket, each.claim, "confirms", each.evidence, stamp),
    ),
    ...asked.refute.map(
      (each): StampedRule =>
        (ticket, stamp) =>
          judge(ticket, each.claim, "refutes", each.evidence, stamp),
    ),
    ...asked.supersede.map(
      (each): StampedRule =>
        (ticket, stamp) =>
          supersede(ticket, each.claim, each.by, stamp),
    ),
    ...(diagnosis === undefined ? [] : [diagnosing(diagnosis)]),
    ...(next === undefined ? [] : [(ticket: Ticket) => planNext(ticket, next)]),
  ];
}

export const record = defineOperation({
  name: "record",
  summary: "Record several claims, pieces of evidence, judgements and a move at once. All of it is saved, or none",
  example: `record T-1 --claims '{"text":"A retry adds the fee"}' --confirm '{"claim":"C+1","evidence":["E1"]}'`,
  action: "ticket.write",
  input,
  positional: ["ticket"],
  verbatim: ["file", "commit", "message", "kind", "via", "hedged", "status", "related"],
  async handle(context, asked): Promise<Done> {
    const { id } = await syncWorktrees(context, asked.ticket);
    const gathered = await Promise.all(asked.evidence.map((each) => evidenceFrom(context, id, each)));
    for (const other of asked.related) await visibleTicket(context, other);
    const last = asked.move === undefined ? [] : [await moving(context, id, asked.move)];
    return context.store.transact(context.call, (transaction) => {
      const { load, save, stamp } = transaction;
      const before = load(id);
      const steps = [...stepsOf(withIds(asked, before), gathered), ...last];
      const changed = steps.reduce((ticket, step) => save(ticket, step(ticket, stamp)), before);
      const after = asked.related.reduce((ticket, other) => relateIn(transaction, ticket, other, true), changed);
      return recorded(before, unlinkIfOpen(transaction, after));
    });
  },
  answer: doneAnswer,
});

function recorded(before: Ticket, ticket: Ticket): Done {
  const claims = ticket.claims.filter((claim, at) => claim !== before.claims[at]);
  const evidence = ticket.evidence.filter((each, at) => each !== before.evidence[at]);
  const changes = [...claims, ...evidence].map(({ id, kind, state }) => `${id} (${kind}) is ${state}.`);
  return {
    ticket,
    said: listed(["Recorded.", ...changes], " "),
    fields: { claims: claims.map((claim) => claimJson(ticket, claim)), evidence: evidence.map(evidenceJson) },
  };
}

export const operations = [record];
