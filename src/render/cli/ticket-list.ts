import { readingFailure } from "../../ticket/model/failure.ts";
import { unknownId } from "../../ticket/thread/identity.ts";
import type { Extractor, TicketSummary } from "../../ticket/types/ticket.ts";
import { count, listed } from "../words.ts";
import { columns } from "./columns.ts";

export type Imported = Readonly<{
  id: string;
  key: string;
  title: string;
  messages: number;
  authors: readonly string[];
  complete: boolean;
  extractor: Extractor;
  created: boolean;
  changed: number;
}>;

const withMore = (rows: string, shown: number, more: boolean): string =>
  more ? `${rows}\nThere are more than these ${shown}. Raise --limit to see them.` : rows;

export function ticketList(tickets: readonly TicketSummary[], more: boolean): string {
  const rows = columns(tickets.map(({ id, status, updatedAt, title }) => [id, status, updatedAt.slice(0, 10), title]));
  return withMore(rows, tickets.length, more);
}

const whatChanged = ({ created, changed }: Pick<Imported, "created" | "changed">): string =>
  created ? "new" : changed === 0 ? "unchanged" : `${count(changed, "message")} changed`;

const mostAuthors = 12;

/** Who wrote what in a paste is a guess, so the person who pasted it is shown the result. */
function pasteReport({ authors }: Imported, setAside: readonly string[]): string {
  const names = authors.slice(0, mostAuthors).map((author) => (author === unknownId ? "someone not named" : author));
  const more = authors.length > mostAuthors && `and ${authors.length - mostAuthors} more`;
  const aside = setAside.length > 0 && `Set aside ${count(setAside.length, "line")}: ${listed([...new Set(setAside)])}`;
  return listed([`Written by ${listed([...names, more])}`, aside], "\n");
}

/** What a source held that is in no ticket: the kind of each such line of a paste, and threads on canvases. */
export type LeftOut = Readonly<{ setAside?: readonly string[] | undefined; onCanvases?: number }>;

export function captureReport(
  imported: readonly Imported[],
  others: number,
  { setAside, onCanvases = 0 }: LeftOut,
): string {
  const [first] = imported;
  const canvases =
    onCanvases > 0 &&
    `Left out ${count(onCanvases, "thread")} of comments on a canvas. --thread or --channel takes them.`;
  if (first === undefined)
    return (
      canvases ||
      "Nothing was captured: no thread in it has replies, or its ticket was erased. Without --all you can choose a single message."
    );
  const rows = imported.map((each) => [
    each.id,
    whatChanged(each),
    listed([
      count(each.messages, "message"),
      !each.complete && "incomplete",
      readingFailure(each) && `the model failed (${readingFailure(each)})`,
    ]),
    each.title,
  ]);
  const more = others > 0 && `And ${count(others, "more ticket")}. --json lists them all.`;
  return listed(
    [columns(rows), setAside && pasteReport(first, setAside), more, canvases, `Next: threadcase show ${first.id}`],
    "\n",
  );
}
