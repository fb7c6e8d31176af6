import type { Brief } from "../../ticket/reading/brief.ts";
import { sidesOf } from "../../ticket/thread/sides.ts";
import { type BriefPart, briefParts } from "../../ticket/types/reading.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { sourcesOf } from "../ledger/sources.ts";
import { quotation } from "../markdown.ts";
import { listed } from "../words.ts";

const labels: Record<BriefPart, string> = {
  problem: "Problem",
  errors: "Errors",
  environment: "Environment",
  tried: "Tried",
  latest: "Latest",
};

/** Each part that has anything, as quotations that end with their message's number, and say so where the words are ours. */
export function briefLines(ticket: Ticket, brief: Brief, parts: readonly BriefPart[] = briefParts): string[] {
  const sources = sourcesOf(ticket);
  const { sideOf } = sidesOf(ticket);
  const ours = new Set(ticket.messages.flatMap((message) => (sideOf(message) === "us" ? message.ts : [])));
  return parts
    .filter((part) => brief[part].length > 0)
    .flatMap((part) => [
      `- ${labels[part]}`,
      ...brief[part].map(
        ({ text, ts, mark }) =>
          `  ${quotation(text, 1500)} (${listed([ours.has(ts) && "us", `message ${sources.get(ts)?.number}`, mark])})`,
      ),
    ]);
}
