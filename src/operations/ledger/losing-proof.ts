// A person is told before an act of theirs takes a ticket's proof away.

import { currentVerification } from "../../ticket/proof/current-verification.ts";
import type { Context } from "../core/context.ts";
import { asPerson } from "../core/operation.ts";

export async function confirmReopening(context: Context, name: string, what: string): Promise<void> {
  const ticket = context.store.load(name);
  const proof = ticket.closure && currentVerification(ticket);
  if (proof && context.call.actor.role === "operator")
    context.door.echo(`Reopening voids ${proof.id}, the proof. \`threadcase undo ${ticket.id}\` keeps it.\n`);
  await asPerson(context, "ticket.close", what);
}

/** Before a claim is ruled out or replaced. An agent reads the outcome in the answer instead. */
export async function confirmIfCause(context: Context, name: string, claim: string, what: string): Promise<void> {
  if (context.call.actor.role !== "operator") return;
  const proof = currentVerification(context.store.load(name));
  if (proof?.cause !== claim) return;
  context.door.echo(`${claim} is the cause on which ${proof.id} rests. Without it, that proof may no longer count.\n`);
  await asPerson(context, "evidence.vouch", what);
}
