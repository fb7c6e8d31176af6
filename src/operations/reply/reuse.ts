import { fail } from "../../errors.ts";
import { placeOf } from "../../render/answer/view.ts";
import { phrasebooks } from "../../render/reply/compose.ts";
import { addresseeOf } from "../../render/reply/greeting.ts";
import { outdatedAnswer, reusedDraft } from "../../render/reply/reused.ts";
import { recordAnswer } from "../../ticket/answer/answer.ts";
import { reusedAnswer } from "../../ticket/answer/reuse.ts";
import { sentAnswer, sourcingOf, standingSources } from "../../ticket/answer/standing-answer.ts";
import { isOutdatedFor } from "../../ticket/answer/versions.ts";
import type { StampedRule } from "../../ticket/change.ts";
import { currentVerification } from "../../ticket/proof/current-verification.ts";
import { latestRevision, writeDraft } from "../../ticket/reply/drafts.ts";
import { endingOf } from "../../ticket/search/ending.ts";
import { foreignNames, isAuthorsName } from "../../ticket/search/names.ts";
import { answerIn, isFromPrivate, needsPerson } from "../../ticket/search/reuse.ts";
import type { Draft, Ticket } from "../../ticket/types/ticket.ts";
import { checkCitations, citationOf, groundsOf, isSource } from "../answer/sources.ts";
import type { Context } from "../core/context.ts";
import { asPerson } from "../core/operation.ts";
import { visibleTicket } from "../core/visibility.ts";
import { withClonesOf } from "../team/clones.ts";

/** Checks that the caller may reuse the answer of ticket `from`, and gives the rule that drafts it for their ticket. */
export async function reusing(context: Context, name: string, from: string): Promise<StampedRule> {
  const { store } = context;
  const earlier = store.load((await visibleTicket(context, from)).id);
  const ticket = store.load(name);
  if (earlier.id === ticket.id) fail({ code: "bad_usage", reason: "Name another ticket to take the answer from." });
  const sent = sentAnswer(earlier);
  // Where a proof came after the answer, that is how the ticket ended.
  if (sent !== undefined && (sourcingOf(sent)?.time ?? "") >= (currentVerification(earlier)?.time ?? "")) {
    if (isFromPrivate(earlier, ticket)) await askPerson(context, ticket, earlier);
    const repositories = standingSources(earlier, sourcingOf(sent))
      .flatMap((source) => groundsOf(context, source))
      .flatMap((each) => (each.of === "lapsed" ? [] : each.repo));
    return reusingSources(await withClonesOf(context, ticket, repositories), { ticket, earlier }, sent);
  }
  const answer = answerIn(endingOf(earlier)) ?? fail({ code: "no_answer", ticket: earlier.id });
  if (needsPerson(answer, earlier, ticket)) await askPerson(context, ticket, earlier);
  const product = await publicWords(context, { ticket, earlier }, `${answer.cause?.text}\n${answer.remedy?.text}`);
  return (current, stamp) => writeDraft(current, reusedDraft(current, earlier, answer, product), stamp);
}

async function askPerson(context: Context, ticket: Ticket, earlier: Ticket): Promise<void> {
  if (context.call.actor.role !== "operator") fail({ code: "reuse_needs_person", ticket: earlier.id });
  await asPerson(context, "reply.write", `draft ${ticket.id} --from ${earlier.id}`);
}

type Reuse = Readonly<{ ticket: Ticket; earlier: Ticket }>;

/** Looks each quotation up again, in the repositories as they are today. */
async function reusingSources(context: Context, reuse: Reuse, sent: Draft): Promise<StampedRule> {
  const { ticket, earlier } = reuse;
  const [{ text }, before] = [latestRevision(sent), standingSources(earlier, sourcingOf(sent))];
  if (isOutdatedFor(ticket, earlier, text, before))
    return (current, stamp) => writeDraft(current, outdatedAnswer(current, earlier), stamp);
  const found = await checkCitations(context, ticket, before.map(citationOf));
  const sources = found.map((each) => (isSource(each) ? each : undefined));
  const changed = before.filter((_, at) => sources[at] === undefined).map((source) => placeOf(source));
  const product = await publicWords(context, reuse, text);
  return (current, stamp) => {
    const hello = phrasebooks[sent.language].hello(addresseeOf(current));
    const reply = reusedAnswer(current, earlier, sent, { sources, product, hello });
    return recordAnswer(current, { ...reply, open: null, changed, reusedFrom: earlier.id }, stamp);
  };
}

/** Of the words that look like the first client's own, those that the public docs hold too, such as a button's name. */
async function publicWords(context: Context, { ticket, earlier }: Reuse, text: string): Promise<string> {
  const words = foreignNames(text, earlier, ticket, "").filter((word) => !isAuthorsName(earlier, word));
  return (await context.workspace(context, "findPublicWords", { ticket: ticket.id, words })).join("\n");
}
