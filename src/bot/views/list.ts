import type { Listing } from "../../operations/read.ts";
import { count } from "../../render/words.ts";
import type { PrivateMessage } from "../../slack-api/replier.ts";
import { button, footnote, notice, section, words } from "./blocks.ts";

export function ticketListing({ tickets, more }: Listing): PrivateMessage {
  if (tickets.length === 0) return notice('No tickets yet. Choose "Capture as ticket" in the ⋮ menu of any message.');
  const rows = tickets.map(({ id, title, status }) => ({
    ...section(`*${id}* ${words(title, 200)}\n\`${status}\``),
    accessory: button("show_status", "Open", id),
  }));
  const rest = footnote(
    `These are the ${tickets.length} most recently changed. \`threadcase list\` and \`threadcase search\` find the rest.`,
  );
  return { text: count(tickets.length, "ticket"), blocks: more ? [...rows, rest] : rows };
}
