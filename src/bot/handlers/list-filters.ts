import type { Filter } from "../../store/inbox/queries.ts";
import { statuses } from "../../ticket/types/status.ts";

const meanings: readonly (readonly [words: readonly string[], filter: Filter])[] = [
  [["open", "terbuka", "buka"], { open: true }],
  [["closed", "ditutup", "tutup"], { closed: true }],
  [["us", "our", "ours", "me", "my", "mine", "kami", "kita", "saya"], { turn: "us" }],
  [["client", "clients", "client's", "client’s", "klien"], { turn: "client" }],
  [["nobody", "nobody's", "nobody’s"], { turn: "nobody" }],
  ...statuses.map((status) => [[status], { status }] as const),
  // These only make a filter read like a sentence.
  [["turn", "giliran", "status", "channel", "kanal", "in", "di", "waiting", "on", "menunggu"], {}],
];

/**
 * Reads "open our turn #support" as a filter. One word that means nothing else is taken for a channel.
 * With more of them it is no filter, but something to search for.
 */
export function filterIn(text: string): Filter | undefined {
  const spelled = statuses.reduce(
    (all, status) => all.replaceAll(status.replaceAll("_", " "), status),
    text.toLowerCase(),
  );
  const filter: Filter = {};
  const channels: string[] = [];
  // Slack sends a channel that was picked from its menu as <#C012AB3CD|support>.
  for (const word of spelled.replace(/<(#\w+)(?:\|[^<>]*)?>/g, "$1").match(/[^\s:=,]+/g) ?? []) {
    const meaning = meanings.find(([words]) => words.includes(word.replace(/^(?:--|[–—])/, "")));
    if (meaning === undefined) channels.push(word);
    else Object.assign(filter, meaning[1]);
  }
  return channels.length > 1 ? undefined : { ...filter, channel: channels[0] };
}
