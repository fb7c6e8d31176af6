import type { Ticket } from "../../ticket/types/ticket.ts";
import type { Entry } from "./entries.ts";

export const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

/** The characters that one message may take. Long messages are folded further before any message is left out. */
const rooms = [32_000, 24_000, 16_000, 10_000, 6000, 3000, 1500];
/** The same where messages must be left out all the same. */
const tightRoom = 1200;
/** What the line that names a range of left-out messages may take. */
const gapBytes = 90;

type EntryAt = (at: number) => Entry;

/** The thread in at most `bytes`. `cited` are the places of the messages that the brief quotes. */
export function conversationLines(ticket: Ticket, entryAt: EntryAt, cited: readonly number[], bytes: number): string[] {
  const places = ticket.messages.map((_, at) => at);
  for (const room of rooms) {
    const all = allOf(places, entryAt, room, bytes);
    if (all !== undefined) return all;
  }
  const kept = mostTelling(places, entryAt, cited, bytes);
  return [...kept.keys()]
    .sort((a, b) => a - b)
    .flatMap((at, index, order) => [...gapLines(ticket.id, (order[index - 1] ?? -1) + 2, at), kept.get(at) ?? ""]);
}

function allOf(places: readonly number[], entryAt: EntryAt, room: number, bytes: number): string[] | undefined {
  const texts: string[] = [];
  let left = bytes;
  for (const at of places) {
    const text = entryAt(at).render(room);
    left -= bytesOf(text) + 1;
    if (left < 0) return undefined;
    texts.push(text);
  }
  return texts;
}

/** The first and the latest messages, those that the brief quotes, those with errors, and then backwards from the end. */
function mostTelling(
  places: readonly number[],
  entryAt: EntryAt,
  cited: readonly number[],
  bytes: number,
): Map<number, string> {
  const kept = new Map<number, string>();
  let used = 0;
  /** Adds a message unless that would take more than `share` of the bytes. */
  const keep = (at: number, share: number, room = tightRoom): boolean => {
    if (kept.has(at)) return true;
    const text = entryAt(at).render(room);
    const price = bytesOf(text) + 1 + (kept.has(at - 1) || kept.has(at + 1) ? 0 : gapBytes);
    if (used + price > bytes * share) return false;
    kept.set(at, text);
    used += price;
    return true;
  };
  const latestFirst = places.toReversed();

  // Each end gets as much room as its share allows, and at the least a few lines.
  const keepEnd = (at: number, share: number): boolean =>
    [6000, 3000, tightRoom].some((room) => keep(at, share, room)) || keep(at, 1, 200);
  keepEnd(0, 0.25);
  keepEnd(places.length - 1, 0.4);
  for (const at of [...latestFirst.slice(0, 4), ...cited]) keep(at, 0.6);

  const seen = new Set<string>();
  const repeats: number[] = [];
  for (const at of places) {
    if (used > bytes * 0.83) break;
    const known = seen.size;
    const errors = entryAt(at).errors();
    for (const error of errors) seen.add(error);
    if (seen.size > known) keep(at, 0.85, 700);
    else if (errors.length > 0) repeats.push(at);
  }
  repeats.reverse().every((at) => keep(at, 0.7, 700));
  places.slice(0, 4).every((at) => keep(at, 0.9));
  latestFirst.every((at) => keep(at, 1));
  return kept;
}

function gapLines(id: string, from: number, to: number): string[] {
  if (from > to) return [];
  const [noun, range] = from === to ? ["Message", from] : ["Messages", `${from}-${to}`];
  return ["", `${noun} ${range} left out: \`threadcase message ${id} ${range}\``, ""];
}
