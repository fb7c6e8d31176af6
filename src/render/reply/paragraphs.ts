import { backingOf } from "../../ticket/proof/current-verification.ts";
import { answerPlace } from "../../ticket/reply/answer-place.ts";
import { needsCorrection } from "../../ticket/reply/drafts.ts";
import type { Move, Progress } from "../../ticket/reply/next-move.ts";
import { unanswered } from "../../ticket/turn/unanswered.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { isQuick } from "../../ticket/workflow/closing.ts";
import { listed } from "../words.ts";
import { isTechnical } from "./client-words.ts";
import type { Phrasebook } from "./phrasebook.ts";
import { releaseParagraphs, reportParagraphs } from "./report.ts";

type Writing = Readonly<{
  ticket: Ticket;
  say: Phrasebook;
  /** The paragraph that asks for details, if any are wanted. */
  asking: string | undefined;
  /** The date by which we promised news, as a sentence. */
  promise: string | undefined;
}>;

/** A reply after its greeting, and the ids in the ledger that it rests on. */
type Body = Readonly<{ paragraphs: readonly (string | undefined)[]; backing?: readonly string[] }>;

export function bodyOf(move: Move, writing: Writing): Body {
  const { ticket, say, asking, promise } = writing;
  switch (move.move) {
    case "report":
    case "release": {
      const { verification } = move;
      const report = { ticket, verification, language: ticket.language, say, questions: asking ?? "", promise };
      const paragraphs = move.move === "report" ? reportParagraphs(report) : releaseParagraphs(report);
      const lead = needsCorrection(ticket) ? say.replacesEarlier : undefined;
      return { paragraphs: [lead, ...paragraphs], backing: backingOf(verification) };
    }
    case "thanks":
      return { paragraphs: [say.thanksForConfirming, say.anyQuestions], backing: backingOf(move.verification) };
    case "correct":
      return { paragraphs: [say.mistaken, promise ?? say.willUpdate] };
    case "close":
      return {
        paragraphs: [say.closed[move.as !== null && isQuick(move.as) ? move.as : "verified"], say.anyQuestions],
      };
    case "decision":
      return decision(move.claim, writing);
    case "follow_up":
      return { paragraphs: [say.followUp] };
    case "progress":
      return progress(move.progress === "blocked" && asking === undefined ? "open" : move.progress, writing);
  }
}

/** A decision that holds code, ids or addresses was not written for a client, so a person must reword it. */
function decision({ id, text }: Claim, { ticket, say }: Writing): Body {
  const words = isTechnical(text) ? answerPlace[ticket.language] : `“${text}”`;
  return { paragraphs: [`${say.found.owner_decision} ${say.inTheirWords(words)}`, say.anyQuestions], backing: [id] };
}

/** That a message came, and where the work stands. With neither work nor a message, only that the ticket is open. */
function progress(stage: Progress, { ticket, say, asking, promise }: Writing): Body {
  const hasMessage = unanswered(ticket).some(({ deleted }) => !deleted);
  const isBare = stage === "open" && (hasMessage || ticket.closure !== null);
  const opening = listed([hasMessage && say.thanksForMessage, !isBare && say.progress[stage]], " ");
  return asking === undefined
    ? { paragraphs: [listed([opening, promise ?? say.willUpdate], " ")] }
    : { paragraphs: [opening, asking, promise] };
}
