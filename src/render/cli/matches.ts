import type { Hit, Match, Similar } from "../../ticket/search/match.ts";
import { shorten } from "../../ticket/text.ts";
import { endingParts, endingText, reasonWords } from "../ledger/endings.ts";
import { listed } from "../words.ts";
import { columns } from "./columns.ts";
import type { MatchJson } from "./json-shapes.ts";

export function matchJson<Found extends Hit | Similar>(found: Found): MatchJson {
  const { id, key, title, status, ending } = found;
  return {
    id,
    key,
    title,
    status,
    ending,
    ...("reason" in found ? { reason: found.reason } : { snippet: found.snippet }),
  };
}

/** A row for each ticket, with `details` and how it ended on the lines below. */
function matchList<Found extends Match>(
  tickets: readonly Found[],
  details: (ticket: Found) => string,
  length: number,
): string {
  const rows = columns(tickets.map(({ id, status, updatedAt, title }) => [id, status, updatedAt.slice(0, 10), title]));
  return rows
    .split("\n")
    .flatMap((row, at) => {
      const ticket = tickets[at] as Found;
      const ending = endingParts(ticket.ending).map(([label, words]) => `${label}: ${shorten(words, length)}`);
      const lines = [details(ticket), ticket.ending?.as && `Ended: ${endingText(ticket)}`, ...ending];
      return [row, ...lines.flatMap((line) => (line ? `    ${line}` : []))];
    })
    .join("\n");
}

export type Found = Readonly<{ tickets: readonly Hit[]; more: boolean; near: readonly Hit[]; complete: boolean }>;

/** `own` is the ticket that the searching agent works on, which it could take for an earlier one. */
export function searchText({ tickets, more, near, complete }: Found, own?: string): string {
  const details = ({ id, snippet, title }: Hit): string =>
    id === own ? "This is your own ticket." : snippet === "" || snippet === title ? "" : `> ${snippet}`;
  const list = (hits: readonly Hit[]): string => matchList(hits, details, 120);
  return listed(
    [
      tickets.length === 0 ? "No ticket holds all of these words." : list(tickets),
      more && `There are more than these ${tickets.length}. Raise --limit to see them.`,
      near.length > 0 && `\nNear matches, best first:\n${list(near)}`,
      !complete &&
        "\nNear matches and endings leave out tickets from before the upgrade. `threadcase similar T-1` indexes them all.",
    ],
    "\n",
  );
}

export const similarText = (id: string, tickets: readonly Similar[]): string =>
  tickets.length === 0
    ? `No ticket is much like ${id}.`
    : matchList(tickets, ({ reason }) => `Why: ${reasonWords[reason]}`, 400);
