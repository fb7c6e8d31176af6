// The inbox's trays, and the reasons for which a ticket is in one.

import type { Ticket } from "../types/ticket.ts";

export const trays = ["needs_you", "in_progress", "waiting"] as const;
export type Tray = (typeof trays)[number];

/**
 * To add a reason, list it here and say when it applies in `find-reason.ts`. The compiler then asks for its task in
 * `step.ts`, and for its words in each language. Raise `inboxRulesVersion` too.
 *
 * A reason in `needs_you` must be news that a reply or a dismissal clears. While it holds, `/ticket send` builds another
 * draft, and a promised date raises nothing. What lasts, such as a priority, orders the rows instead.
 */
export const trayOf = {
  unknown_send: "needs_you",
  message: "needs_you",
  edit: "needs_you",
  deleted_message: "needs_you",
  correction: "needs_you",
  agent_question: "needs_you",
  agent_failed: "needs_you",
  owner_answered: "needs_you",
  unsent_question: "needs_you",
  checks_failing: "needs_you",
  changes_requested: "needs_you",
  review_comments: "needs_you",
  pull_request_conflict: "needs_you",
  merged: "needs_you",
  pull_request_closed: "needs_you",
  pull_request_outdated: "needs_you",
  review: "needs_you",
  draft: "needs_you",
  new: "needs_you",
  due: "needs_you",
  follow_up: "needs_you",
  with_agent: "in_progress",
  with_us: "in_progress",
  on_client: "waiting",
  on_owner: "waiting",
  on_release: "waiting",
  on_others: "waiting",
} as const satisfies Record<string, Tray>;
export type Reason = keyof typeof trayOf;

/** Someone waits for our reply. */
export const isAboutMessage = (reason: Reason | null): boolean =>
  reason === "message" || reason === "edit" || reason === "deleted_message";

export const turns = ["us", "client", "nobody"] as const;
export type Turn = (typeof turns)[number];

/** `tray` and `reason` are null for a closed ticket that needs nobody. */
export type Place = Readonly<{ tray: Tray | null; reason: Reason | null; turn: Turn; since: string }>;

/** The operator's date, and the moment before which a wait must have begun to be over by now. */
export type Deadlines = Readonly<{ today: string; waitsBefore: string }>;

/** The day on which a promise brings the ticket back, unless it is in front of a person already. */
export const dueOn = ({ tray }: Place, { promised }: Pick<Ticket, "promised">): string | null =>
  tray === null || tray === "needs_you" ? null : promised;

/** The same place once the calendar has had its say. */
export function placeToday(place: Place, ticket: Pick<Ticket, "promised">, { today, waitsBefore }: Deadlines): Place {
  const due = dueOn(place, ticket);
  if (due !== null && due <= today) return { ...place, tray: "needs_you", reason: "due" };
  const isOver = place.tray === "waiting" && place.since <= waitsBefore;
  return isOver ? { ...place, tray: "needs_you", reason: "follow_up" } : place;
}
