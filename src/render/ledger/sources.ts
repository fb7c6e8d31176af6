import { sidesOf } from "../../ticket/thread/sides.ts";
import type { Message } from "../../ticket/types/thread.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";

export type Source = Readonly<{ message: Message; number: number; byReporter: boolean }>;

/** Each message by its ts, with the number by which people refer to it. */
export function sourcesOf(ticket: Ticket): ReadonlyMap<string, Source> {
  const { reporter } = sidesOf(ticket);
  return new Map(
    ticket.messages.map((message, at) => [
      message.ts,
      { message, number: at + 1, byReporter: message.authorId === reporter },
    ]),
  );
}
