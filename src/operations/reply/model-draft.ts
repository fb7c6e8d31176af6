import type { ModelSettings } from "../../config/model.ts";
import { fromMrkdwn } from "../../intake/messages/mrkdwn.ts";
import { askModel } from "../../model/ask.ts";
import { type Material, replyQuestion } from "../../model/reply-question.ts";
import { composeDraft, promiseIn } from "../../render/reply/compose.ts";
import { channelQuestions } from "../../render/reply/questions.ts";
import { asPosted } from "../../slack-api/markdown/as-posted.ts";
import { namesVersionTheyHave } from "../../ticket/answer/versions.ts";
import { chain, type Rule } from "../../ticket/change.ts";
import type { DraftFailure } from "../../ticket/model/failure.ts";
import { hasMovedOn, isLedgersNews, objectionTo, writeModelDraft } from "../../ticket/model/reply.ts";
import { currentDraft, latestRevision } from "../../ticket/reply/drafts.ts";
import { withoutNames } from "../../ticket/search/names.ts";
import { needsPerson } from "../../ticket/search/reuse.ts";
import { printable } from "../../ticket/text.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { asModel, modelFrom } from "../core/model.ts";
import { similarTickets } from "../read/search.ts";
import { surroundingsOf } from "./surroundings.ts";

export type ModelDrafted = Readonly<{ ticket: Ticket; failure?: DraftFailure | undefined }>;

/**
 * Has the model write the reply, as a person `told` it to or else as the thread calls for. The ticket is not locked
 * meanwhile. Whatever goes wrong, the draft stays as it was and `failure` says why.
 */
export async function draftWithModel(
  context: Context,
  model: ModelSettings,
  asked: Ticket,
  told?: string,
): Promise<ModelDrafted> {
  const { store, settings, credentials, door } = context;
  const setting = { zone: settings.policy.timeZone, contextTokens: model.contextTokens };
  const material = await materialFor(context, asked, told);
  const question = replyQuestion(asked, material, setting);
  const outcome = await askModel(
    await modelFrom(model, credentials, context.settings.policy),
    question,
    door.cancelled,
  );
  const redact = await context.redactor();
  const reply =
    "failure" in outcome ? outcome : { ...outcome.answer, text: redact(printable(outcome.answer.text)).trim(), told };

  return store.transact(asModel(context.call), ({ load, save, stamp }) => {
    const before = load(asked.id);
    const finish = (failure: DraftFailure | undefined, ...rules: Rule[]): ModelDrafted => {
      const result = failure === undefined ? "model" : `model_failed:${failure}`;
      const logged: Rule = (ticket) => ({ ticket, events: [{ type: "model.asked", subject: "draft", result }] });
      return { ticket: save(before, chain(before, logged, ...rules)), failure };
    };
    if ("failure" in reply) return finish(reply.failure);
    const posted = asPosted(reply.text);
    const forms = { text: reply.text, posted, arrives: fromMrkdwn(posted, new Map()) };
    const failure = hasMovedOn(asked, before, reply, stamp) ? "outdated" : objectionTo(before, forms, question.sources);
    if (failure !== undefined) return finish(failure);
    // The model cannot be trusted to say whether it used the earlier ticket, so the preview always names it.
    const reusedFrom = material.earlier?.id;
    const template = composeDraft(before, surroundingsOf(context), { rebuild: true });
    return finish(undefined, (ticket) => writeModelDraft(ticket, { ...reply, reusedFrom }, template, stamp));
  });
}

async function materialFor(context: Context, ticket: Ticket, told: string | undefined): Promise<Material> {
  const surroundings = surroundingsOf(context);
  const current = currentDraft(ticket);
  const written =
    current?.state === "open" && latestRevision(current).origin !== "template"
      ? latestRevision(current).text
      : undefined;
  return {
    told,
    draft: written ?? (isLedgersNews(ticket) ? composeDraft(ticket, surroundings, { rebuild: true }).text : undefined),
    promise: promiseIn(ticket, surroundings.clock),
    questions: channelQuestions(ticket, surroundings.questions) ?? [],
    earlier: await earlierAnswer(context, ticket),
  };
}

/** The best similar ticket's recorded cause and remedy. What was only said in its thread takes a person to carry over. */
async function earlierAnswer(context: Context, ticket: Ticket): Promise<Material["earlier"]> {
  for (const { id, ending } of (await similarTickets(context, ticket.id)).tickets) {
    const [cause, remedy] = [ending?.cause, ending?.remedy].map((said) =>
      said?.source === "recorded" ? said : undefined,
    );
    if (cause === undefined && remedy === undefined) continue;
    const from = context.store.load(id);
    const isOutdated = namesVersionTheyHave(ticket, `${ending?.version} ${remedy?.text}`);
    if (needsPerson({ cause, remedy, version: null }, from, ticket)) continue;
    return {
      id,
      cause: cause && withoutNames(cause.text, from, ticket),
      remedy: remedy && !isOutdated ? withoutNames(remedy.text, from, ticket) : undefined,
    };
  }
  return undefined;
}
