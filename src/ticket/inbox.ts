import type { TicketHead } from "./ticket.ts";

/** Most urgent first. A ticket stands in the first that applies. */
export const trays = ["unknown", "due", "replies", "drafts", "me", "client", "owner", "release", "others"] as const;
export type Tray = (typeof trays)[number];

/** What the inbox needs to know of a ticket, without loading its thread. */
export type InboxItem = TicketHead &
  Readonly<{
    sendUnknown: boolean;
    /** A report or a written reply waits to be sent, or a sent one to be corrected. */
    draftReady: boolean;
    /** The last reply asked a question, and nobody has written since. */
    asked: boolean;
    unreleased: boolean;
    seenVersion: number;
  }>;

export const waitsOnClient = ({ hold, waitingOn }: TicketHead): boolean =>
  hold?.status === "blocked" && (waitingOn === "client" || /client|klien|customer/i.test(hold.waitsOn));

export function trayOf(item: InboxItem, today: string): Tray {
  const { hold, waitingOn } = item;
  const applies: Record<Exclude<Tray, "me">, boolean> = {
    unknown: item.sendUnknown,
    due: item.promised !== null && item.promised <= today,
    replies: item.threadVersion > item.seenVersion,
    drafts: item.draftReady,
    owner: hold?.status === "needs_owner_decision" || waitingOn === "owner",
    client: waitsOnClient(item) || waitingOn === "client" || (waitingOn === null && item.asked),
    release: waitingOn === "release" || (waitingOn === null && item.unreleased),
    others: waitingOn === "vendor" || (hold?.status === "blocked" && !/operator/i.test(hold.waitsOn)),
  };
  return (Object.keys(applies) as (keyof typeof applies)[]).find((tray) => applies[tray]) ?? "me";
}
