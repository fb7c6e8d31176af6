import { type Change, chain, type Stamp, unchanged } from "../change.ts";
import { claimOf, evidenceOf, newest, ordinal } from "../lookup.ts";
import { oneLine, shorten } from "../text.ts";
import { isActive } from "../thread/messages.ts";
import type { Origin } from "../types/ledger.ts";
import type { Message } from "../types/thread.ts";
import type { Claim, Ticket } from "../types/ticket.ts";
import { demand, gapIf } from "../workflow/gaps.ts";
import { enter, putOnHold } from "../workflow/status.ts";
import { addClaim, judge, relabel, support } from "./claims.ts";
import { addEvidence, citing, isRetracted } from "./evidence.ts";

/** The id of the owner to ask: the one named (by id or display name), or else the only owner. Empty if none fits. */
export function ownerToAsk(ticket: Ticket, named: string | undefined, owners: readonly string[]): string {
  if (named === undefined) return owners.length === 1 ? (owners[0] ?? "") : "";
  const name = named.replace(/^@/, "").toLowerCase();
  const ids = new Set(
    ticket.messages.filter(({ author }) => author.toLowerCase() === name).map(({ authorId }) => authorId),
  );
  const id = ids.size === 1 ? [...ids].join() : name.toUpperCase();
  return (owners.length > 0 ? owners.includes(id) : /^[UW][A-Z0-9]*\d[A-Z0-9]*$/.test(id)) ? id : "";
}

export const approvals = ["deploy", "production", "credentials"] as const;
export type Plan = Readonly<{ what: (typeof approvals)[number]; change: string; check: string; rollback: string }>;

const asked = {
  deploy: "a deploy",
  production: "a change to production",
  credentials: "the use of a client's credentials",
};

/** Whether the question asks for approval, as of a deploy. Approvals are internal and not reported to the client. */
export const isApprovalRequest = (question = ""): boolean =>
  Object.values(asked).some((what) => question.startsWith(`Do you approve ${what}?`));

/** Asks an owner to approve a plan. The question quotes it, so the answer applies to that exact change and rollback. */
export function requestApproval(ticket: Ticket, plan: Plan, owner: string, stamp: Stamp): Change {
  const { what, change, check, rollback } = plan;
  demand(ticket, [
    ...gapIf(change === "" || check === "", "change_plan", what),
    ...gapIf(rollback === "", "rollback_plan", what),
    ...gapIf(owner === "", "owner", what),
  ]);
  const question = `Do you approve ${asked[what]}?\nChange: ${change}\nCheck: ${check}\nRollback: ${rollback}`;
  return chain(
    ticket,
    (next) => ({ ticket: next, events: [{ type: "approval.requested", subject: owner, result: what }] }),
    (next) => putOnHold(next, { status: "needs_owner_decision", question, owner }, stamp),
  );
}

export type Answer = Readonly<{ message: Message; decision: string | undefined; owners: readonly string[] }>;

/** While a question waits, only the owner who was asked counts. A file cannot vouch for who wrote a message. */
export function isOwnersReply({ hold }: Ticket, message: Message, owners: readonly string[]): boolean {
  const accepted = hold?.status === "needs_owner_decision" ? [hold.owner] : owners;
  return accepted.includes(message.authorId) && message.live && !message.deleted && !message.own;
}

/** The latest message that the owner has written since they were asked. It may or may not answer the question. */
export const ownersLatest = (ticket: Ticket): Message | undefined =>
  ticket.messages.findLast(
    (each) => each.version > (ticket.hold?.threadVersion ?? 1) && isOwnersReply(ticket, each, []),
  );

/**
 * Records an owner's reply, read live from Slack, as their confirmation. This confirms the decision and ends the hold.
 */
export function citeOwner(ticket: Ticket, { message, decision, owners }: Answer, stamp: Stamp): Change {
  const hold = ticket.hold?.status === "needs_owner_decision" ? ticket.hold : undefined;
  demand(ticket, gapIf(!isOwnersReply(ticket, message, owners), "owners_live_reply", hold?.owner));

  const text = shorten(oneLine(message.text), 400);
  const own = ticket.claims.filter(
    (claim) => claim.source.ts === message.ts && claim.sourceChanged === null && isActive(claim),
  );
  const known =
    decision === undefined
      ? own.length === 1
        ? own[0]
        : own.find(({ kind }) => kind === "decision")
      : claimOf(ticket, decision);
  return decide(ticket, { text, known, origin: citing(message), source: { via: "thread", ts: message.ts } }, stamp);
}

/** Records an answer that the owner gives directly to the question waiting for them. */
export function ownerAnswers(ticket: Ticket, text: string, stamp: Stamp): Change {
  const { hold } = ticket;
  demand(
    ticket,
    gapIf(hold?.status !== "needs_owner_decision" || hold.owner !== stamp.actor.id || text === "", "owner_answer"),
  );
  return decide(
    ticket,
    { text, known: undefined, origin: { type: "word" }, source: { via: "dm", ts: null, from: stamp.actor.id } },
    stamp,
  );
}

type Decision = Readonly<{ text: string; known: Claim | undefined; origin: Origin; source: Claim["source"] }>;

function decide(ticket: Ticket, { text, known, origin, source }: Decision, stamp: Stamp): Change {
  const hold = ticket.hold?.status === "needs_owner_decision" ? ticket.hold : undefined;
  // Store the question with the answer: the hold is about to be cleared, and a bare "yes" would mean nothing later.
  const answering = { ...origin, ...(hold && { question: hold.question }) };
  const summary = shorten(oneLine(text), 400);
  return chain(
    ticket,
    (next) => addEvidence(next, { kind: "owner_confirmation", summary, origin: answering }, stamp),
    (next) =>
      known
        ? relabel(next, known.id, { kind: "decision" })
        : addClaim(next, { kind: "decision", hedged: false, text, source }, stamp),
    (next) => judge(next, (known ?? newest(next.claims)).id, "confirms", [newest(next.evidence).id], stamp),
    (next) =>
      hold ? enter({ ...next, hold: null }, hold.from, { evidence: [newest(next.evidence).id] }) : unchanged(next),
  );
}

export type OwnersAnswer = Readonly<{
  /** The decision that this answer confirmed. */
  claim: Claim;
  question: string | undefined;
  /** All that the owner said, which can be more than the claim holds. */
  text: string;
  /** The owner's id. */
  owner: string;
  /** When it was recorded. */
  time: string;
  /** They answered in the thread, and have since edited or deleted that message. */
  retracted: boolean;
}>;

/** The owners' answers whose decisions still stand, in the order in which they were recorded. */
export function answersFromOwners(ticket: Ticket): OwnersAnswer[] {
  const confirmations = ticket.claims
    .filter(({ state }) => state === "confirmed")
    .flatMap((claim) => support(ticket, claim).map((link) => ({ claim, evidence: evidenceOf(ticket, link.evidence) })))
    .filter(({ evidence }) => evidence.kind === "owner_confirmation")
    .sort((a, b) => ordinal(a.evidence.id) - ordinal(b.evidence.id));
  return confirmations.map(({ claim, evidence }) => {
    const { origin, actor, time } = evidence;
    const message = origin.type === "message" ? ticket.messages.find(({ ts }) => ts === origin.ts) : undefined;
    const retracted = isRetracted(ticket, evidence);
    return {
      claim,
      question: "question" in origin ? origin.question : undefined,
      text: message === undefined || retracted ? claim.text : message.text,
      owner: message?.authorId ?? actor.slice(actor.indexOf(":") + 1),
      time,
      retracted,
    };
  });
}

/** The owner's latest answer, until a person has sent a reply or taken note of it. A message in the thread may be no more than "one moment". */
export function newAnswer(ticket: Ticket): OwnersAnswer | undefined {
  // A new question may undo the last answer.
  if (ticket.hold?.status === "needs_owner_decision") return undefined;
  const answer = answersFromOwners(ticket).findLast(({ retracted }) => !retracted);
  return answer !== undefined && answer.time >= (ticket.handledAt ?? "") ? answer : undefined;
}
