import { isWritten, sidesOf } from "../thread/sides.ts";
import { hasReplied } from "../turn/unanswered.ts";
import { type Detail, details } from "../types/reading.ts";
import type { Ticket } from "../types/ticket.ts";

const names: Record<Detail, RegExp> = {
  version: /\b(?:versions?|versi\w*|device|browser|perangkat|hp)\b/i,
  steps: /\b(?:steps|langkah\w*|reproduc\w*|mwe)\b/i,
  logs: /\b(?:logs?|lognya|screenshot\w*|photo|foto\w*|ss|error message|exact error|what error|pesan error\w*|errornya|stack ?trace|example|contoh\w*)\b/i,
};

/** The usual details that a reply of ours names in its questions and lists. */
export function detailsAskedIn(text: string): Detail[] {
  const asking = text.split(/(?<=[.!?])\s|\n/).filter((part) => /\?\s*$|^\s*[•-] /.test(part));
  return details.filter((detail) => asking.some((part) => names[detail].test(part)));
}

/** Whether the next reply is the first to a reported fault. Only that one asks for details by itself. */
export function isFirstReplyToFault(ticket: Ticket): boolean {
  const isEarly =
    ["captured", "triaging", "investigating"].includes(ticket.status) && ticket.verifications.length === 0;
  return isEarly && !hasReplied(ticket) && !isUnderWay(ticket) && reportsFault(ticket);
}

/** Someone else has asked a question already, or has been answered by the reporter. */
function isUnderWay(ticket: Ticket): boolean {
  const { reporter } = sidesOf(ticket);
  const written = ticket.messages.filter(isWritten);
  const first = written.findIndex(({ authorId, postedBy }) => authorId !== reporter && postedBy === "person");
  return first >= 0 && written.slice(first).some(({ authorId, text }) => authorId === reporter || text.includes("?"));
}

/** Where the reader is wrong, a question is asked in vain or left out, and no more. */
export const reportsFault = ({ reading }: Ticket): boolean => reading.purpose === "problem";
