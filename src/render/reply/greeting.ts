import { exchangeOf } from "../../ticket/thread/exchange.ts";
import { sidesOf } from "../../ticket/thread/sides.ts";
import { unanswered } from "../../ticket/turn/unanswered.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";

/** Whom a reply greets. `honorific` is the Indonesian form of address that the thread already uses for them. */
export type Addressee = Readonly<{ name: string | undefined; honorific: string | undefined }>;

const honorifics = "pak|bu|mas|mbak?|kak|dok";
const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Whoever waits for the reply, or else the reporter. Several people, a handle such as "jdoe42" or a bare id get no name. */
export function addresseeOf(ticket: Ticket): Addressee {
  const entries = exchangeOf(ticket);
  const clients = entries.flatMap(({ side, message }) =>
    side !== "us" && message?.postedBy === "person" ? message : [],
  );
  const { sideOf, reporter } = sidesOf(ticket);
  // Someone with no side may only be helping, so the reporter's reply does not go to them.
  const waiting = unanswered(ticket).filter((each) => each.postedBy === "person" && sideOf(each) === "client");
  const authors = new Set(waiting.length > 0 ? waiting.map((each) => each.authorId) : [reporter]);
  const othersWait = waiting.length === 0 && unanswered(ticket).some(({ postedBy }) => postedBy === "person");
  const addressed =
    authors.size === 1 && !othersWait ? clients.findLast((each) => authors.has(each.authorId)) : undefined;
  const { author = "", authorId } = addressed ?? {};
  const [, titled, word = ""] = new RegExp(`^(?:(${honorifics}|ibu|bapak)\\.? )?(\\S*)`, "i").exec(author) ?? [];
  const isName = /^[A-Za-zÀ-ž][a-zà-ž'-]{2,14}$/.test(word) && !/^(?:unknown|admin|user|the|tim|team)$/i.test(word);
  const name = isName ? capitalised(word) : undefined;

  // Where several clients write, only a form of address that stands before this one's name is known to be theirs.
  const isAlone = clients.every((each) => each.authorId === authorId);
  const addressing = new RegExp(`\\b(${honorifics})\\b${isAlone ? "" : ` @?${name ?? "$."}`}`, "i");
  const used = entries
    .filter(({ side, text }) => side === "us" && !text.startsWith("@"))
    .map(({ text }) => addressing.exec(text)?.[1]);
  const honorific = titled ?? used.findLast(Boolean);
  return { name, honorific: honorific && capitalised(honorific.toLowerCase()) };
}
