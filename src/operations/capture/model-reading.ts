import { askModel } from "../../model/ask.ts";
import { readingQuestion } from "../../model/reading-question.ts";
import { isModel } from "../../ticket/access/permissions.ts";
import { applyReading, noteFailure } from "../../ticket/model/apply-reading.ts";
import { threadState } from "../../ticket/thread/exchange.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { asModel, modelFrom } from "../core/model.ts";

export const needsReading = ({ settings }: Context, ticket: Ticket): boolean =>
  settings.policy.model !== undefined && ticket.erased === null && ticket.reading.reader !== "model";

/**
 * Has the model read a stored ticket, unless it has read this very thread. The ticket is not locked meanwhile, and an
 * answer is dropped if the thread has moved on. A failure is noted on the ticket, which is otherwise left as it was.
 */
export async function readWithModel(context: Context, name: string): Promise<Ticket> {
  const { store, settings, credentials, door } = context;
  const { model, timeZone: zone } = settings.policy;
  const asked = store.load(name);
  if (model === undefined || !needsReading(context, asked)) return asked;

  const question = readingQuestion(asked, { zone, contextTokens: model.contextTokens });
  const outcome = await askModel(
    await modelFrom(model, credentials, context.settings.policy),
    question,
    door.cancelled,
  );
  // All but the title and the search words is a quotation of redacted text.
  const redact = await context.redactor();
  return store.change(asked.id, asModel(context.call), (ticket, stamp) => {
    if (threadState(ticket) !== threadState(asked))
      return { ticket, events: [{ type: "model.asked", subject: ticket.id, result: "outdated" }] };
    if ("failure" in outcome) return noteFailure(ticket, outcome.failure);
    const edits = store.events(ticket.id, { types: ["claim.added", "claim.relabelled", "claim.restored"] });
    const edited = new Set(edits.flatMap(({ actor, subject }) => (isModel(actor) ? [] : subject)));
    const { search_en, search_id, ...answer } = outcome.answer;
    const searchWords = { en: search_en.map(redact), id: search_id.map(redact) };
    return applyReading(ticket, { ...answer, searchWords, title: answer.title && redact(answer.title) }, edited, stamp);
  });
}
