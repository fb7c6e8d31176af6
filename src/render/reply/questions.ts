import { answerPlace } from "../../ticket/reply/answer-place.ts";
import { detailsAskedIn, isFirstReplyToFault, reportsFault } from "../../ticket/reply/asks.ts";
import { hasUnsentQuestion, waitsOnClient } from "../../ticket/turn/waiting.ts";
import { type Detail, details } from "../../ticket/types/reading.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { clause, fitsClient } from "./client-words.ts";
import type { Phrasebook } from "./phrasebook.ts";

/** The policy's own first questions, by a channel's id or name in lower case. */
export type ChannelQuestions = Readonly<Record<string, readonly string[]>>;

type Question = Readonly<{ text: string; asks: readonly Detail[] }>;

type Asking = Readonly<{
  say: Phrasebook;
  byChannel: ChannelQuestions;
  /** `must` is for a draft that exists only to ask something. */
  need: "must" | "may" | "no";
}>;

const worded = (text: string): Question => ({ text, asks: detailsAskedIn(`• ${text}`) });

/** What a blocked ticket waits for, else the channel's own questions, else the usual details that the thread lacks. */
export function questionsToAsk(ticket: Ticket, asking: Asking): Question[] {
  const { say, need } = asking;
  const questions = need === "no" ? [] : openQuestions(ticket, asking);
  return questions.length === 0 && need === "must" ? [{ text: say.ask.anything, asks: [] }] : questions;
}

export function channelQuestions(
  { channel, channelInfo }: Ticket,
  byChannel: ChannelQuestions,
): readonly string[] | undefined {
  const own = byChannel[channel.toLowerCase()] ?? byChannel[channelInfo.name?.toLowerCase() ?? ""];
  return Array.isArray(own) ? own : undefined;
}

function openQuestions(ticket: Ticket, { say, byChannel, need }: Asking): Question[] {
  const { hold, language } = ticket;
  if (hold?.status === "blocked" && (waitsOnClient(ticket) || hasUnsentQuestion(ticket)))
    return [worded(fitsClient(hold.missing, language) ? clause(hold.missing) : answerPlace[language])];
  if (need === "may" ? !isFirstReplyToFault(ticket) : ticket.verifications.length > 0) return [];
  const { given } = ticket.reading;
  const usual = (reportsFault(ticket) ? details : []).map(
    (detail): Question => ({ text: say.ask[detail], asks: [detail] }),
  );
  const questions = channelQuestions(ticket, byChannel)?.map(worded) ?? usual;
  return questions.filter(({ asks }) => asks.length === 0 || !asks.every((detail) => given.includes(detail)));
}
