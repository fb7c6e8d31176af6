import { fail } from "../../errors.ts";
import { reusedDraft } from "../../render/reply/reused.ts";
import type { Wording } from "../../ticket/reply/drafts.ts";
import { endingOf } from "../../ticket/search/ending.ts";
import { answerIn, needsPerson } from "../../ticket/search/reuse.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { asPerson } from "../core/operation.ts";
import { visibleTicket } from "../core/visibility.ts";

/** Checks that the caller may reuse the answer of ticket `from`, and gives the function that words it for their ticket. */
export async function reusing(context: Context, name: string, from: string): Promise<(ticket: Ticket) => Wording> {
  const { store, call } = context;
  const earlier = store.load((await visibleTicket(context, from)).id);
  const ticket = store.load(name);
  if (earlier.id === ticket.id) fail({ code: "bad_usage", reason: "Name another ticket to take the answer from." });
  const answer = answerIn(endingOf(earlier)) ?? fail({ code: "no_answer", ticket: earlier.id });
  if (needsPerson(answer, earlier, ticket)) {
    if (call.actor.role !== "operator") fail({ code: "reuse_needs_person", ticket: earlier.id });
    await asPerson(context, "ticket.write", `draft ${ticket.id} --from ${earlier.id}`);
  }
  return (current) => reusedDraft(current, earlier, answer);
}
