import { chosenByModel } from "../model/brief.ts";
import { currentReading } from "../model/reading.ts";
import { oneLine } from "../text.ts";
import { compareTs } from "../thread/identity.ts";
import { textWithFiles } from "../thread/messages.ts";
import type { Ticket } from "../ticket.ts";
import { unanswered } from "../turn/unanswered.ts";
import { environmentOf } from "./environment.ts";
import { type Detail, details, givenIn } from "./given.ts";
import { problemQuotes } from "./problem.ts";
import { errorQuotes } from "./quoted-errors.ts";
import { entriesOf, type Quote, quote, reportOf } from "./report.ts";

export const briefParts = ["problem", "errors", "environment", "tried", "latest"] as const;
export type BriefPart = (typeof briefParts)[number];

/** What was said, in at most 1,500 characters of quotations. It confirms nothing and moves nothing. */
export type Brief = Readonly<Record<BriefPart, readonly Quote[]>> & Readonly<{ given: readonly Detail[] }>;

const room = 1500;
const mostInPart: Record<BriefPart, number> = { problem: 7, errors: 3, environment: 3, tried: 5, latest: 4 };

const known = new WeakMap<Ticket, Brief>();

/** Every surface reads this one function, so they all tell the same story. */
export function briefOf(ticket: Ticket): Brief {
  const brief = known.get(ticket) ?? readBrief(ticket);
  known.set(ticket, brief);
  return brief;
}

function readBrief(ticket: Ticket): Brief {
  const errors = errorQuotes(ticket);
  const chosen = fitted({
    // The offline rules seldom miss the main error, so it comes before a model's choice.
    errors: [...errors.slice(0, 1), ...chosenByModel(ticket, "errors"), ...errors],
    problem: [...chosenByModel(ticket, "problem"), ...problemQuotes(ticket)],
    latest: lastMessages(ticket),
    environment: [
      ...chosenByModel(ticket, "environment"),
      ...environmentOf(ticket).map(({ text, ts }) => ({ text, ts })),
    ],
    tried: chosenByModel(ticket, "tried"),
  });
  const given = [...givenIn(ticket), ...(currentReading(ticket)?.given ?? [])];
  const inOrder = (part: BriefPart): Quote[] => inThreadOrder(ticket, chosen[part]);
  return {
    given: details.filter((detail) => given.includes(detail)),
    problem: inOrder("problem"),
    errors: inOrder("errors"),
    environment: inOrder("environment"),
    tried: inOrder("tried"),
    latest: inOrder("latest"),
  };
}

/** The last messages, the newest first. Those that open the thread are the problem, and are left to that part. */
function lastMessages(ticket: Ticket): Quote[] {
  const waiting = unanswered(ticket);
  const entries = entriesOf(ticket);
  const reported = new Set(reportOf(ticket).map(({ source }) => source.ts));
  const firstOther = entries.findIndex(({ ts, message }) => message === undefined || !reported.has(ts));
  return (firstOther < 0 ? [] : entries.slice(firstOther))
    .flatMap(({ message }) => message ?? [])
    .reverse()
    .slice(0, mostInPart.latest)
    .map((message) => ({
      ...quote(textWithFiles(message), message.ts),
      ...(waiting.includes(message) && { mark: "unanswered" as const }),
    }));
}

/** Takes from each part in turn, its most telling first, while there is room. A part repeats nothing of its own. */
function fitted(offered: Record<BriefPart, readonly Quote[]>): Record<BriefPart, Quote[]> {
  const chosen: Record<BriefPart, Quote[]> = { problem: [], errors: [], environment: [], tried: [], latest: [] };
  const parts = Object.keys(offered) as BriefPart[];
  const inTurn = parts
    .flatMap((part) => offered[part].map((next, place) => ({ part, next, place })))
    .sort((a, b) => a.place - b.place);
  let left = room;
  for (const { part, next } of inTurn) {
    const rivals = part === "problem" ? [...chosen.problem, ...chosen.errors] : chosen[part];
    const isRepeat = part !== "latest" && rivals.some(({ text }) => text.includes(next.text));
    if (isRepeat || next.text.length >= left || chosen[part].length >= mostInPart[part]) continue;
    chosen[part].push(next);
    left -= next.text.length + 1;
  }
  return chosen;
}

function inThreadOrder({ messages }: Ticket, quotes: readonly Quote[]): Quote[] {
  const offset = ({ ts, text }: Quote): number =>
    oneLine(messages.find((message) => message.ts === ts)?.text ?? "").indexOf(text.slice(0, 20));
  return quotes.toSorted((a, b) => compareTs(a.ts, b.ts) || offset(a) - offset(b));
}
