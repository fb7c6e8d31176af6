import { z } from "zod";
import type { Unbacked } from "../../errors.ts";
import { fail } from "../../errors.ts";
import { draftJson, sourceJson } from "../../render/cli/ticket-json.ts";
import { answerReceipt } from "../../render/reply/preview.ts";
import type { CheckedReply } from "../../ticket/answer/answer.ts";
import { faultsInReply, overclaimingIn, recordAnswer, saidOn } from "../../ticket/answer/answer.ts";
import { withPublicLinks } from "../../ticket/answer/public-docs.ts";
import { withoutMarks } from "../../ticket/answer/sentences.ts";
import { outcomeOf, sourcingOf, standingSources } from "../../ticket/answer/standing-answer.ts";
import { checkLookMayWrite } from "../../ticket/queue/look.ts";
import { checkedMarkup, currentDraft } from "../../ticket/reply/drafts.ts";
import { foreignNames } from "../../ticket/search/names.ts";
import { oneLine } from "../../ticket/text.ts";
import type { Open, Source } from "../../ticket/types/sources.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { several, someWords, ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { doneAnswer, syncWorktrees } from "../core/update-ticket.ts";
import { visibleTicket } from "../core/visibility.ts";
import { relateIn } from "../ledger/relate.ts";
import { tidyReply } from "../reply/reply-text.ts";
import { withClonesOf } from "../team/clones.ts";
import { checkCitations, isSource } from "./sources.ts";

const mostSources = 12;

const input = z
  .strictObject({
    ticket: ticketName,
    text: z.string().describe("the reply in the client's language, with [1] after each sentence that source 1 backs"),
    source: z
      .array(z.string().transform(oneLine).pipe(z.string().min(1).max(1000)))
      .max(mostSources)
      .default([])
      .describe("for each mark: [REPO:]PATH, a commit's hash, or an earlier ticket (T-3) for its sent reply"),
    quote: several(z.string().trim().max(1000)).describe("for each source: its exact words"),
    needs: someWords.max(600).optional().describe("if the reply asks the client: what we wait for, in a few words"),
    decide: someWords.max(600).optional().describe("if you cannot tell: what a person must decide"),
    searched: someWords.max(600).optional().describe("with decide: where you looked, and for what"),
    related: several(ticketName).describe("an earlier ticket about the same thing"),
  })
  .refine(({ source, quote }) => quote.length <= source.length, "Give one --source for each --quote")
  .refine(({ needs, decide }) => needs === undefined || decide === undefined, "Give --needs or --decide, not both")
  .refine(
    ({ decide, searched }) => (decide === undefined) === (searched === undefined),
    "--decide and --searched go together",
  );

function openIn({ needs, decide, searched = "" }: z.output<typeof input>): Open | null {
  if (needs !== undefined) return { on: "client", missing: needs };
  return decide === undefined ? null : { on: "operator", missing: decide, searched };
}

export const answer = defineOperation({
  name: "answer",
  summary: "Draft a reply from sources. Each quotation, link, number and setting is checked. Nothing is posted",
  example: 'answer T-1 --text "Yes: set keep_jobs [1]." --source docs/jobs.md --quote "keep_jobs: how many to keep"',
  action: "reply.write",
  input,
  positional: ["ticket"],
  // A quotation is redacted once it has been found, and the reply by the rule for replies.
  verbatim: ["text", "source", "quote", "related"],
  async handle(context, asked): Promise<Ticket> {
    const before = await syncWorktrees(context, asked.ticket);
    for (const other of asked.related) await visibleTicket(context, other);
    const reply = await checked(asked.source.length > 0 ? await withClonesOf(context, before) : context, before, asked);
    const cited = reply.sources.flatMap((source) => (source.of === "reply" ? source.ticket : []));
    return context.store.transact(context.call, (transaction) => {
      const { load, save, stamp } = transaction;
      const ticket = load(before.id);
      checkLookMayWrite(ticket, stamp);
      const answered = save(ticket, recordAnswer(ticket, reply, stamp));
      return [...asked.related, ...cited].reduce((each, other) => relateIn(transaction, each, other, true), answered);
    });
  },
  answer(ticket, context) {
    const draft = currentDraft(ticket) ?? fail({ code: "no_draft", ticket: ticket.id });
    const done = doneAnswer({ ticket, said: answerReceipt(ticket, draft) }, context);
    const sources = standingSources(ticket, sourcingOf(draft)).map(sourceJson);
    return { ...done, json: { ...done.json, outcome: outcomeOf(ticket) ?? null, draft: draftJson(draft), sources } };
  },
});

/** The reply with its sources found, or a refusal that names every fault at once. */
async function checked(context: Context, ticket: Ticket, asked: z.output<typeof input>): Promise<CheckedReply> {
  const { asPosted } = await import("../../slack-api/markdown/as-posted.ts");
  checkedMarkup(asked.text, (text) => withoutMarks(text).text);
  const citations = asked.source.map((source, at) => ({ source, quote: asked.quote[at] ?? "" }));
  const found = await checkCitations(context, ticket, citations);
  const sources = found.filter(isSource);
  // An e-mail address may stay, since it too must stand in a source.
  const redact = await context.redactor({ keepContacts: true });
  const reply = withoutMarks(redact(tidyReply(asked.text)));
  const { text, sentences } = reply;
  const byMark = found.map((each) => (isSource(each) ? each : undefined));
  const open = openIn(asked);
  const strayMarks = [...new Set(sentences.flatMap(({ marks }) => marks))].filter((mark) => !found[mark - 1]);
  const faults: Unbacked[] = [
    ...(found.length === 0 && open === null ? [{ code: "no_source", about: "" } as const] : []),
    ...found.flatMap((each, at) => (isSource(each) ? [] : { ...each, about: `[${at + 1}] ${each.about}` })),
    ...strayMarks.map((mark) => ({ code: "mark", about: `[${mark}]` }) as const),
    ...faultsInWords(context, ticket, text, sources),
    // As with any draft, a person is only warned.
    ...(context.call.actor.role === "operator" ? [] : overclaimingIn(ticket, reply, byMark)),
  ];
  if (faults.length > 0) fail({ code: "unbacked", ticket: ticket.id, faults });
  // A question cites a page only for a command's sake, and leaves the client nothing to read there.
  const linked = open?.on === "client" ? text : withPublicLinks(reply, sources);
  checkedMarkup(linked, asPosted);
  return { text: linked, sentences, sources, open, changed: [] };
}

function faultsInWords({ store }: Context, ticket: Ticket, text: string, sources: readonly Source[]): Unbacked[] {
  const logs = (): string =>
    ticket.messages
      .flatMap(({ files, deleted }) => (deleted ? [] : files))
      .map(({ artifact }) => artifact && store.artifacts.read(artifact))
      .join("\n");
  // The thread's logs can be large, so they are read only for a reply that needs them.
  const unbacked =
    faultsInReply(ticket, text, sources, "").length === 0 ? [] : faultsInReply(ticket, text, sources, logs());
  const quoted = sources.flatMap((source) => (source.of === "reply" ? [] : source.quote)).join("\n");
  const others = sources.flatMap((source) => (source.of === "reply" ? store.load(source.ticket) : []));
  return [
    ...unbacked,
    ...others
      .flatMap((from) => foreignNames(text, from, ticket, `${quoted}\n${saidOn(ticket)}`))
      .map((about) => ({ code: "other_client", about }) as const),
  ];
}

export const operations = [answer];
