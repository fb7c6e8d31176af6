import { type Clock, today } from "../../ticket/clock.ts";
import { reportable } from "../../ticket/proof/current-verification.ts";
import { currentDraft, latestRevision, type Wording } from "../../ticket/reply/drafts.ts";
import { type Move, nextMove, progressOf } from "../../ticket/reply/next-move.ts";
import type { DraftKind, Language, Ticket } from "../../ticket/types/ticket.ts";
import { listed } from "../words.ts";
import { en } from "./en.ts";
import { addresseeOf } from "./greeting.ts";
import { id } from "./id.ts";
import { bodyOf } from "./paragraphs.ts";
import type { Phrasebook } from "./phrasebook.ts";
import { type ChannelQuestions, questionsToAsk } from "./questions.ts";

export const phrasebooks: Record<Language, Phrasebook> = { en, id };

/** What a draft depends on besides its ticket. */
export type Surroundings = Readonly<{ clock: Clock; questions: ChannelQuestions }>;

/** What someone asked for in place of the reply that is due. `rebuild` goes back to the one that is due. */
export type Wish = Readonly<{ kind?: DraftKind | undefined; holding?: boolean; rebuild?: boolean }>;

/**
 * The next message of the conversation, fit for a client: no ledger ids, no commands, nobody's guesses. It says only what
 * is on record, and never what the client gave, felt or meant.
 */
export function composeDraft(ticket: Ticket, { clock, questions: byChannel }: Surroundings, asked: Wish = {}): Wording {
  const { language } = ticket;
  const say = phrasebooks[language];
  const wish = asked.kind === undefined && !asked.holding && !asked.rebuild ? earlierWish(ticket) : asked;
  const move = moveFor(ticket, wish);
  const questions = questionsToAsk(ticket, { say, byChannel, need: needToAsk(move, wish) });
  const { paragraphs, backing = [] } = bodyOf(move, {
    ticket,
    say,
    asking: questions.length > 0 ? say.pleaseSend(questions.map(({ text }) => text)) : undefined,
    promise: promiseIn(ticket, clock),
  });
  const isReport = reportable(ticket) !== undefined && ["report", "release"].includes(move.move);
  const plainKind = questions.length > 0 || move.move === "follow_up" ? "question" : "update";
  return {
    kind: wish.kind ?? (isReport ? "report" : plainKind),
    language,
    text: greeted(say.hello(addresseeOf(ticket)), listed(paragraphs, "\n\n")),
    origin: "template",
    backing,
    gist: move.move,
    asks: [...new Set(questions.flatMap(({ asks }) => asks))],
    wish: wish.holding ? "holding" : wish.kind,
  };
}

/** The sentence that promises news by the recorded day, unless that has passed. */
export const promiseIn = ({ promised, language }: Ticket, clock: Clock): string | undefined =>
  promised !== null && promised >= today(clock) ? phrasebooks[language].willUpdateBy(new Date(promised)) : undefined;

/** The first sentence goes on from the greeting's comma. A place for an answer gets a paragraph of its own. */
const greeted = (hello: string, body: string): string =>
  body.startsWith("[") ? `${hello}\n\n${body}` : `${hello} ${body.charAt(0).toLowerCase()}${body.slice(1)}`;

function needToAsk(move: Move, { kind, holding }: Wish): "must" | "may" | "no" {
  if (kind === "question" || (move.move === "report" && move.verification.outcome === "not_reproduced")) return "must";
  return move.move === "progress" && !holding && kind !== "update" ? "may" : "no";
}

/** Someone who asked for another kind of reply gets to keep it, until the thread or the verification moves on. */
function earlierWish(ticket: Ticket): Wish {
  const current = currentDraft(ticket);
  if (current === undefined) return {};
  const { wish, threadVersion, time } = latestRevision(current);
  const isOvertaken =
    threadVersion !== ticket.threadVersion || time < (reportable(ticket)?.time ?? "") || ticket.closure !== null;
  if (wish === undefined || wish === "report" || isOvertaken) return {};
  return wish === "holding" ? { holding: true } : { kind: wish };
}

function moveFor(ticket: Ticket, { kind, holding }: Wish): Move {
  const due = nextMove(ticket);
  const verification = reportable(ticket);
  if (holding || kind === "question") return { move: "progress", progress: progressOf(ticket) };
  return kind === "report" && verification !== undefined ? { move: "report", verification } : due;
}
