import { createHash } from "node:crypto";
import { fail } from "../../errors.ts";
import { ownerAnswers } from "../../ticket/claims/owner-decisions.ts";
import { printable } from "../../ticket/text.ts";
import type { TicketHead } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { authorised } from "../core/operation.ts";
import { visibleAmong } from "../core/visibility.ts";

/** Ties an answer to the very question that the owner read. */
export const questionMark = (question: string): string =>
  createHash("sha256").update(question).digest("hex").slice(0, 16);

/** The tickets that wait for the caller's answer, and that they may see. */
export const ownersQuestions = (context: Context, limit?: number): Promise<TicketHead[]> =>
  visibleAmong(context, context.store.userState.waitingForOwner(context.call.actor.id), limit);

type Answer = Readonly<{ ticket: string; asked: string; decision: string }>;

/** An owner's own click in Slack. They are an owner for this one ticket, because its question names them. */
export async function answerAsOwner(context: Context, { ticket: name, asked, decision }: Answer): Promise<void> {
  const call = { ...context.call, actor: { ...context.call.actor, role: "owner" } } as const;
  const text = (await context.redactor())(printable(decision).trim());
  await authorised({ ...context, call }, "decision.answer", name, () =>
    context.store.change(name, call, (ticket, stamp) => {
      const { hold } = ticket;
      if (hold?.status !== "needs_owner_decision" || questionMark(hold.question) !== asked)
        fail({ code: "question_changed" });
      return ownerAnswers(ticket, text, stamp);
    }),
  );
}
