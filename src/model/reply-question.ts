import * as z from "zod";
import { isSplitOff } from "../ticket/lookup.ts";
import { withoutTags } from "../ticket/marks.ts";
import type { ProposedReply } from "../ticket/model/reply.ts";
import { judgedClaims } from "../ticket/model/reply-basis.ts";
import { standingOf } from "../ticket/reply/standing.ts";
import { oneLine, shorten } from "../ticket/text.ts";
import { entriesOf } from "../ticket/thread/exchange.ts";
import { waitsOnClient } from "../ticket/turn/waiting.ts";
import { details } from "../ticket/types/reading.ts";
import type { Status } from "../ticket/types/status.ts";
import type { Language, Ticket } from "../ticket/types/ticket.ts";
import type { Question } from "./question.ts";
import { promptAround, type Setting } from "./transcript.ts";

const instructions = `You are a support engineer on the "us" side of a Slack thread. Write our next message to the client, ready to send unedited.

First work out where the thread stands, above all from its last messages. Then write the one message that fits:
- The client asked something that is still open: answer it first, if the thread or the notes hold the answer. If not, name the question and say that we will check and come back. Never guess.
- They reported a problem and nobody has dealt with it: show in a few words that you understood this very problem, and its urgency if they gave one. If their error message itself says what is wrong, point that out with the obvious next step. Otherwise say that we will look into it, and ask only for what we need and lack: three things at most, often none.
- They sent what we asked for, or say that it still fails or is back: acknowledge exactly that, and say that we will look at it. Do not repeat advice that failed.
- We promised something and they wait or chase: say that it is still with us, keeping any date that was given. Claim no progress that is not recorded.
- We asked or suggested something and they have not come back: one friendly follow-up that names that thing and asks how it went.
- It is over, or it never asked for help: one or two natural sentences to close. Ask for nothing and promise nothing.

Rules:
- Use only the thread and the notes. Add no cause, remedy, feature, price or commitment of your own. Follow corrections, and treat a guess as a guess. Keep our colleagues' talk among themselves out of it.
- Never ask for what they already gave, and do not say again what we already said.
- Every link, file name, number, version, date and day must stand in a message's text or in the notes, written the same way. So no "today", "tomorrow" or "in two days" of your own. You do not know how much time has passed.
- Unless the notes say so, do not state that anything is fixed, resolved, working, released or deployed, even if the thread does. If the client says that all is well, thank them for their message, and do not repeat it as a fact.
- Write as "we", like a considerate colleague: plain, specific, usually two to four sentences. Greet briefly, by first name if "from" is a real name and not an id or a handle. Apologise at most once, and only for real trouble.
- No signature, heading, @mention, placeholder, [redacted] mark or ticket number. Code goes in backticks.`;

const languages: Record<Language, string> = {
  en: "Write in English.",
  id: 'Write in Indonesian: polite everyday chat, with "kami" and full spellings. Address the client as our side already does (Pak, Bu, Mas, Mbak, Dok), else as "Kak". Never "Anda".',
};

const shape = `Answer with one JSON object only: {"text": "the message", "asks": []}
"asks" lists which of "version" (or device), "logs" (or an error or screenshot) and "steps" the message asks the client to send.`;

const schema = z.object({ text: z.string(), asks: z.array(z.enum(details)) });
const lenient = schema.extend({ asks: schema.shape.asks.catch([]) });

/** What a reply may draw on besides its ticket. Each is left out where there is none. */
export type Material = Readonly<{
  /** What a person wants the reply to say. */
  told: string | undefined;
  /** The words that they are looking at, or the ledger's news as a template tells it. */
  draft: string | undefined;
  /** The day by which the client was promised news, as the reply should spell it. */
  promise: string | undefined;
  /** What this channel's first reply asks for. */
  questions: readonly string[];
  /** What a similar ticket recorded, without its client's names. */
  earlier: Readonly<{ id: string; cause: string | undefined; remedy: string | undefined }> | undefined;
}>;

const progress: Partial<Record<Status, string>> = {
  investigating: "We are investigating.",
  ready_to_change: "We have a likely cause, which is not yet proven.",
  implementing: "We are working on a change.",
  verifying: "We are testing a change.",
  blocked: "Our work waits for something.",
  needs_owner_decision: "We wait for a decision on our side. Promise nothing that depends on it.",
  closed: "We have closed this ticket.",
};

const mostJudged = 8;
const inShort = (text: string): string => JSON.stringify(shorten(oneLine(text), 300));

/** Only what was recorded, and none of the model's own reading, so that one mistake of its own cannot feed another. */
function notesOn(ticket: Ticket, { told, draft, promise, questions, earlier }: Material): string[] {
  const { hold, status, title } = ticket;
  const { isProven, release } = standingOf(ticket);
  const judged = judgedClaims(ticket).slice(-mostJudged);
  return [
    isSplitOff(ticket) && `Of the thread's problems, reply only about ${inShort(title)}.`,
    progress[status] ?? "No work is recorded beyond what the thread shows.",
    isProven &&
      `A fix has passed our tests. It is ${release === null ? "not released yet" : `released in ${release}`}.`,
    ...judged.map(({ state, text }) => `${state === "confirmed" ? "Confirmed" : "Ruled out"}: ${inShort(text)}`),
    hold?.status === "blocked" && waitsOnClient(ticket) && `We need this from the client: ${inShort(hold.missing)}`,
    promise && `We have promised this, so say it: ${inShort(promise)}`,
    questions.length > 0 && `About a new problem, ask those of these that are open: ${JSON.stringify(questions)}`,
    earlier &&
      `We have seen a similar problem before. If it fits, offer this as what it was that time, never as certain: ${JSON.stringify({ cause: earlier.cause, remedy: earlier.remedy })}`,
    draft && `The draft so far. Keep what it tells the client, unless told otherwise: ${JSON.stringify(draft)}`,
    told &&
      `The engineer who will send it wants it to say the following, perhaps in shorthand or another language. Say all of that and little else, in place of the cases above: ${JSON.stringify(told)}`,
  ].flatMap((note) => (note ? withoutTags(note) : []));
}

/** `sources` are the words against which the answer is to be checked. The times and numbers of messages are not among them. */
export function replyQuestion(
  ticket: Ticket,
  material: Material,
  setting: Setting,
): Question<Pick<ProposedReply, "text" | "asks">> & Readonly<{ sources: string }> {
  const notes = notesOn(ticket, material);
  const said = entriesOf(ticket).flatMap(({ text, message }) => [
    text,
    ...(message?.files.map(({ name }) => name) ?? []),
  ]);
  const after = [
    `OUR NOTES\n${notes.map((note) => `- ${note}`).join("\n")}`,
    `${languages[ticket.language]}\n${shape}`,
  ];
  return {
    prompt: promptAround(ticket, setting, instructions, after.join("\n\n")),
    schema,
    lenient,
    sources: [...said, ...notes.map((note) => note.replaceAll("\\n", "\n"))].join("\n"),
  };
}
