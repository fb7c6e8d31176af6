import type { Extractor, TicketSummary } from "../ticket/ticket.ts";
import { count, listed } from "./words.ts";

export type Imported = Readonly<{
  id: string;
  key: string;
  title: string;
  messages: number;
  complete: boolean;
  extractor: Extractor;
  created: boolean;
  changed: number;
}>;

/** Pads every column but the last. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  return rows
    .map((row) =>
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function ticketList(tickets: readonly TicketSummary[], more: boolean): string {
  const rows = columns(tickets.map(({ id, status, updatedAt, title }) => [id, status, updatedAt.slice(0, 10), title]));
  return more ? `${rows}\nThere are more than these ${tickets.length}. Raise --limit to see them.` : rows;
}

const whatChanged = ({ created, changed }: Pick<Imported, "created" | "changed">): string =>
  created ? "new" : changed === 0 ? "unchanged" : `${count(changed, "message")} changed`;

export function captureReport(imported: readonly Imported[], others: number): string {
  const [first] = imported;
  if (first === undefined)
    return "Nothing was captured: no thread in it has replies, or its ticket was erased. Without --all you can choose a single message.";
  const rows = imported.map((each) => [
    each.id,
    whatChanged(each),
    listed([
      count(each.messages, "message"),
      !each.complete && "incomplete",
      each.extractor.startsWith("model_failed") && "the model failed",
    ]),
    each.title,
  ]);
  const more = others > 0 && `And ${count(others, "more ticket")}. --json lists them all.`;
  return listed([columns(rows), more, `Next: threadcase show ${first.id}`], "\n");
}
