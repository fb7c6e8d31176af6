import * as z from "zod";
import { fail } from "../../errors.ts";
import { fromMrkdwn } from "../../intake/messages/mrkdwn.ts";
import { draftJson, sourceJson } from "../../render/cli/ticket-json.ts";
import { describeProblem } from "../../render/errors/problems.ts";
import { composeDraft } from "../../render/reply/compose.ts";
import { afterDraft, draftPreview } from "../../render/reply/preview.ts";
import { listed } from "../../render/words.ts";
import { stampOf } from "../../store/store.ts";
import { sourcingOf, standingSources } from "../../ticket/answer/standing-answer.ts";
import { type Change, chain, type Stamp, unchanged } from "../../ticket/change.ts";
import { setDetails } from "../../ticket/details.ts";
import { wantsModelDraft } from "../../ticket/model/reply.ts";
import { reportable } from "../../ticket/proof/current-verification.ts";
import { checkLookMayWrite } from "../../ticket/queue/look.ts";
import {
  checkedMarkup,
  currentDraft,
  isDeliberate,
  keepWording,
  latestRevision,
  refreshDraft,
  retireDraft,
  writeDraft,
} from "../../ticket/reply/drafts.ts";
import { isReplyDue, nextMove } from "../../ticket/reply/next-move.ts";
import { unanswered } from "../../ticket/turn/unanswered.ts";
import { handled } from "../../ticket/turn/waiting.ts";
import { type Draft, type DraftKind, draftKinds, languages, type Ticket } from "../../ticket/types/ticket.ts";
import type { Context } from "../core/context.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { type Done, doneAnswer, syncAndUpdate } from "../core/update-ticket.ts";
import type { ModelDrafted } from "./model-draft.ts";
import { redactReply, tidyReply } from "./reply-text.ts";
import { confirmSeen } from "./seen.ts";
import { surroundingsOf } from "./surroundings.ts";

/** `asPosted` gives Slack's markup. `untranslated`: a language was asked for, and written wording was kept. */
export type Drafted = ModelDrafted & Readonly<{ draft: Draft; asPosted(text: string): string; untranslated: boolean }>;

/** The preview for a terminal or an agent: the reply as it would arrive, with every link's address spelled out. */
export const previewOf = (
  { ticket, draft, asPosted, untranslated }: Drafted,
  marked = (text: string): string => text,
): string =>
  draftPreview(ticket, draft, { asShown: (text) => marked(fromMrkdwn(asPosted(text), new Map())), untranslated });

const isWritten = (draft: Draft): boolean => isDeliberate(latestRevision(draft));

/** Updates a draft that waits, and starts one only for news. A report that was sent is not drafted again. */
export function draftReport(context: Context, ticket: Ticket, stamp: Stamp): Change {
  const isDue = ["report", "release"].includes(nextMove(ticket).move) || currentDraft(ticket) !== undefined;
  return isDue && reportable(ticket) !== undefined
    ? refreshDraft(ticket, composeDraft(ticket, surroundingsOf(context)), stamp)
    : unchanged(ticket);
}

/** Puts what a blocked ticket lacks to the client, unless someone has written the reply themselves. */
export const draftQuestion = (context: Context, ticket: Ticket, stamp: Stamp): Change =>
  refreshDraft(ticket, composeDraft(ticket, surroundingsOf(context), { kind: "question" }), stamp);

/**
 * The ticket as `draft` would leave it, for a view: nothing is saved. This starts no new draft, and leaves a person's
 * wording alone. One that a close made stale stays so, unless the client has written since.
 */
export function withDraftUpdated(context: Context, ticket: Ticket): Ticket {
  const state = currentDraft(ticket)?.state;
  const isOver = state === "stale" && ticket.closure !== null && unanswered(ticket).length === 0;
  if (state === undefined || isOver) return ticket;
  return refreshDraft(ticket, composeDraft(ticket, surroundingsOf(context)), stampOf(context.call)).ticket;
}

/** The kind preselects a wait for the client, so typed text is a question only if it asks one. */
const kindOfTyped = (text: string, due: DraftKind): DraftKind =>
  due === "report" ? due : /\?(?:\s|$)/.test(text) ? "question" : "update";

export const mostToSay = 2000;

export const draft = defineOperation({
  name: "draft",
  summary: "Show the reply draft, building it from the ticket if need be, or write your own. Nothing is posted",
  example: 'draft T-1 --text "We are looking into it."',
  action: "reply.write",
  input: z
    .strictObject({
      ticket: ticketName,
      text: z.string().optional().describe("your own wording, plain or Markdown"),
      kind: z.enum(draftKinds).optional().describe("build this kind; a report needs draft_ready"),
      language: z.enum(languages).optional().describe("reply in this language from now on"),
      holding: z.boolean().default(false).describe("build a reply that only says that we are on it"),
      rebuild: z.boolean().default(false).describe("build it again, even over wording that someone wrote"),
      from: ticketName.optional().describe("reuse this other ticket's answer, or its cause and remedy"),
      say: z
        .string()
        .trim()
        .min(1)
        .max(mostToSay)
        .optional()
        .describe("a few words for the model to write the reply from"),
      offline: z.boolean().default(false).describe("do not ask the model"),
    })
    .refine(
      ({ from, text, kind, holding }) => from === undefined || (text === undefined && kind === undefined && !holding),
      "--from builds the whole reply, so give no --text, --kind or --holding with it",
    )
    .refine(
      ({ say, text, from, kind, holding, offline }) =>
        say === undefined || !(text ?? from ?? kind ?? (holding || offline)),
      "--say has the model write the reply, so give no other wording with it",
    ),
  positional: ["ticket"],
  // The text is redacted below, by the rule for replies.
  verbatim: ["text", "kind", "language", "from"],
  async handle(
    context,
    { ticket: name, text: typed, rebuild, holding, kind, language, from, say, offline },
  ): Promise<Drafted> {
    if (say !== undefined && context.settings.policy.model === undefined) fail({ code: "no_model" });
    // Only this command needs the Markdown parser, so the others do not load it.
    const { asPosted } = await import("../../slack-api/markdown/as-posted.ts");
    const text = typed === undefined ? undefined : await redactReply(context, tidyReply(typed));
    if (text !== undefined) checkedMarkup(text, asPosted);
    const mustBuild = rebuild || holding || kind !== undefined;
    const reused = from === undefined ? undefined : await (await import("./reuse.ts")).reusing(context, name, from);

    const write = (before: Ticket, stamp: Stamp): Change => {
      checkLookMayWrite(before, stamp);
      if (reused !== undefined) return reused(before, stamp);
      const wording = composeDraft(before, surroundingsOf(context), { kind, holding, rebuild });
      if (text !== undefined)
        return writeDraft(
          before,
          {
            kind: kind ?? kindOfTyped(text, wording.kind),
            language: wording.language,
            text,
            origin: "written",
            backing: [],
          },
          stamp,
        );
      if (mustBuild) return writeDraft(before, wording, stamp);
      if (language === undefined) return refreshDraft(before, wording, stamp);
      const current = currentDraft(before);
      return current && isWritten(current) ? keepWording(before, current) : writeDraft(before, wording, stamp);
    };
    const saved = await syncAndUpdate(context, name, (before, stamp) =>
      chain(
        before,
        (next) => setDetails(next, { language }),
        (next) => write(next, stamp),
      ),
    );
    const staysOffline = offline || (rebuild && say === undefined);
    const { ticket, failure }: ModelDrafted = staysOffline ? { ticket: saved } : await withModel(context, saved, say);
    const current = currentDraft(ticket) ?? fail({ code: "no_draft", ticket: ticket.id });
    const untranslated = language !== undefined && (text ?? from ?? say) === undefined && isWritten(current);
    return { ticket, failure, draft: current, asPosted, untranslated };
  },
  answer: (drafted, { settings }) => ({
    json: {
      draft: { ...draftJson(drafted.draft), posted: drafted.asPosted(latestRevision(drafted.draft).text) },
      sources: standingSources(drafted.ticket, sourcingOf(drafted.draft)).map(sourceJson),
      reply: { need: isReplyDue(drafted.ticket) ? "reply" : "none" },
      model_failure: drafted.failure,
    },
    text: listed(
      [previewOf(drafted), drafted.failure && describeProblem({ code: "model_failed", failure: drafted.failure })],
      "\n",
    ),
    next: afterDraft(drafted.ticket, drafted.draft, settings.policy.command),
  }),
});

/** Unasked, only the command line waits for a model. Slack asks once the card is up, and an agent over MCP or under `work` writes its own. */
async function withModel(context: Context, ticket: Ticket, told: string | undefined): Promise<ModelDrafted> {
  const { settings, call, door } = context;
  const { model } = settings.policy;
  const isDue =
    call.actor.door === "cli" && call.actor.ticket === undefined && model !== undefined && wantsModelDraft(ticket);
  if (model === undefined || (told === undefined && !isDue)) return { ticket };
  door.echo("Asking the model…\n");
  const drafted = await (await import("./model-draft.ts")).draftWithModel(context, model, ticket, told);
  return told !== undefined && drafted.failure ? fail({ code: "model_failed", failure: drafted.failure }) : drafted;
}

const ofDraft = {
  input: z.strictObject({
    ticket: ticketName,
    draft: z.string().toUpperCase().optional().describe("do it only if this is still the current draft"),
  }),
  positional: ["ticket", "draft"],
  answer: doneAnswer,
} as const;

export const discard = defineOperation({
  ...ofDraft,
  name: "discard",
  summary: "Drop the current draft. It stays in the ticket's history",
  example: "discard T-1",
  action: "ticket.write",
  handle: async (context, input): Promise<Done> => ({
    ticket: await syncAndUpdate(context, input.ticket, (before) => retireDraft(before, input.draft, "discarded")),
    said: "The draft is discarded.",
  }),
});

export const replied = defineOperation({
  ...ofDraft,
  name: "replied",
  summary: "Record that you replied yourself. The current draft, if there is one, counts as sent. A person only",
  example: "replied T-1",
  action: "evidence.vouch",
  asksItself: () => true,
  async handle(context, { ticket: name, draft: id }): Promise<Done> {
    const seen = await confirmSeen(context, name, "evidence.vouch", `replied ${name}`);
    const ticket = await syncAndUpdate(context, name, (before, { time }) => {
      const answered = handled(before, seen, time);
      return id === undefined && currentDraft(before) === undefined
        ? { ticket: answered, events: [{ type: "draft.sent_by_hand", subject: before.id }] }
        : retireDraft(answered, id, "sent");
    });
    return { ticket, said: "Your reply is recorded." };
  },
});

export const operations = [draft, discard, replied];
