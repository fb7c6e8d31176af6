// A remark on a pull request is open until a person has dismissed it, or answered it with a push.

import { type Change, type NewEvent, patch } from "../change.ts";
import type { PullProgress, Remark } from "../types/permits.ts";
import type { Ticket } from "../types/ticket.ts";

export const newRemarks = ({ remarks = [] }: PullProgress): Remark[] => remarks.filter(({ state }) => state === "new");

/** Those that no push has answered yet. */
export const openRemarks = ({ remarks = [] }: PullProgress): Remark[] =>
  remarks.filter(({ state }) => state !== "settled");

/** Each keeps its state, unless it has been edited. */
export const withStatesOf = (known: PullProgress, read: readonly Remark[]): Remark[] =>
  read.map((remark) => ({
    ...remark,
    state: known.remarks?.find(({ id, text }) => id === remark.id && text === remark.text)?.state ?? "new",
  }));

/** If the agent made the change, it answers only what the agent was given. A person's answers all that its preview showed. */
export function afterPush({ remarks = [] }: PullProgress): Remark[] {
  const wasHanded = remarks.some(({ state }) => state === "handed");
  return remarks.map((each) => (wasHanded && each.state === "new" ? each : { ...each, state: "settled" }));
}

/** Gives these of a submission's remarks a new state. */
export function markRemarks(
  ticket: Ticket,
  id: string,
  marked: readonly Remark[],
  state: Remark["state"],
  event: NewEvent,
): Change {
  const progress = ticket.submissions.find((each) => each.id === id)?.progress ?? null;
  const isMarked = ({ id, text }: Remark): boolean => marked.some((each) => each.id === id && each.text === text);
  const remarks = (progress?.remarks ?? []).map((each) => (isMarked(each) ? { ...each, state } : each));
  return {
    ticket: {
      ...ticket,
      submissions: patch(ticket.submissions, id, { progress: progress && { ...progress, remarks } }),
    },
    events: [event],
  };
}
