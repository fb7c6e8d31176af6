import { currentDraft, latestRevision, overclaims, type Wording } from "../ticket/drafts.ts";
import { claimsFix } from "../ticket/fix-claims.ts";
import { missingDetails } from "../ticket/missing-details.ts";
import { reportersClaims } from "../ticket/thread.ts";
import type { Claim, Draft, DraftKind, Language, Ticket } from "../ticket/ticket.ts";
import { en } from "./en.ts";
import { id } from "./id.ts";
import type { Phrasebook } from "./phrasebook.ts";
import { listed } from "./words.ts";

const phrasebooks: Record<Language, Phrasebook> = { en, id };

export type DraftChoices = Readonly<{ kind?: DraftKind | undefined; language?: Language | undefined }>;

/** A reply that a client could receive unedited: no ledger ids, no commands, nobody's guesses. */
export function composeDraft(ticket: Ticket, choices: DraftChoices): Wording {
  const current = currentDraft(ticket);
  const language = choices.language ?? (current ?? ticket.drafts.at(-1))?.language ?? ticket.language;
  const say = phrasebooks[language];
  const answered = ticket.drafts.some(({ state }) => state === "sent");
  const missing = missingDetails(ticket);
  const kind = choices.kind ?? current?.kind ?? (missing.length > 0 && !answered ? "question" : "update");

  const symptom = answered ? undefined : quotableSymptom(ticket);
  const opening = answered
    ? [say.greeting, say.stillLooking]
    : [say.thanksForReport, symptom && say.youReported(symptom.text.replace(/[.!\s]+$/, "")), say.looking];
  const asks = (missing.length > 0 ? missing : (["anything"] as const)).map((detail) => `• ${say.ask[detail]}`);
  const paragraphs = [
    listed(opening, " "),
    kind === "question" && [say.pleaseTell, ...asks].join("\n"),
    say.willUpdate,
  ];
  return { kind, language, text: listed(paragraphs, "\n\n"), origin: "template", backing: symptom ? [symptom.id] : [] };
}

/** The reporter's first complaint, if it can be said back to them as it stands and they have not corrected themselves. */
function quotableSymptom(ticket: Ticket): Claim | undefined {
  const claims = reportersClaims(ticket);
  const symptom = claims.find(({ kind }) => kind === "symptom");
  if (symptom === undefined || symptom.hedged || claims.some(({ kind }) => kind === "correction")) return undefined;
  const unfit = symptom.text.length > 160 || /\[redacted|[`@<>]|https?:/.test(symptom.text) || claimsFix(symptom.text);
  return unfit ? undefined : symptom;
}

/** What the operator should know about a draft before sending it. */
export function draftWarnings(ticket: Ticket, draft: Draft): string[] {
  const { text } = latestRevision(draft);
  return [
    ...(draft.state === "stale" ? ["This draft is stale: something that it rests on has changed."] : []),
    ...(overclaims(ticket, text) ? ["It says that the problem is fixed, and the ticket holds no proof of that."] : []),
    ...(text.includes("[redacted")
      ? ["Part of it was redacted before it was stored, and would be sent that way."]
      : []),
  ];
}

export function draftPreview(ticket: Ticket, draft: Draft): string {
  const { text, backing } = latestRevision(draft);
  const next = ticket.live
    ? `Next: an operator types /ticket send ${ticket.id} in Slack and confirms.`
    : `Next: copy it into the thread, or use "Capture as ticket" on the thread in Slack and then /ticket send ${ticket.id}.`;
  const heading = `${ticket.id} ${draft.id}, revision ${draft.revisions.length} (${draft.kind}, ${draft.language}). Not sent.`;
  const notes = [
    backing.length > 0 && `Rests on: ${backing.join(", ")}`,
    ...draftWarnings(ticket, draft).map((each) => `Warning: ${each}`),
  ];
  return [heading, text, listed([...notes, next], "\n")].join("\n\n");
}
