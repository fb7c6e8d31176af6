import type { Unread } from "../../ticket/turn/inbox.ts";
import type { Reason, Tray } from "../../ticket/turn/tray.ts";
import { count } from "../words.ts";

export const traysInEnglish: Record<Tray, string> = {
  needs_you: "Needs you",
  in_progress: "In progress",
  waiting: "Waiting",
};

/** Why a ticket is in its tray. The inbox, the card and case.md use the same words. */
export const reasonsInEnglish: Record<Reason, string> = {
  unknown_send: "Unknown whether it was sent",
  message: "Unanswered message",
  edit: "A message was edited",
  deleted_message: "An unanswered message was deleted",
  correction: "A sent reply needs correcting",
  agent_question: "The agent has a question",
  agent_failed: "The agent did not finish",
  owner_answered: "The owner replied",
  unsent_question: "A question to send to the client",
  checks_failing: "The pull request's checks fail",
  changes_requested: "A reviewer asks for changes",
  review_comments: "The pull request has new comments",
  pull_request_conflict: "The pull request conflicts with its base",
  merged: "Merged, and no release is recorded",
  pull_request_closed: "The pull request was closed",
  pull_request_outdated: "The pull request lacks the latest change",
  review: "The proof needs your review",
  draft: "A reply is ready to send",
  new: "Nobody has replied",
  due: "News was promised by now",
  follow_up: "The wait is over, with no reply",
  with_agent: "With the agent",
  with_us: "Still with us",
  on_client: "Waiting for the client",
  on_owner: "Waiting for an owner",
  on_release: "Waiting for a release",
  on_others: "Waiting for someone else",
};

export const unreadWarning = ({ count: number, tickets }: Unread): string =>
  `${count(number, "open thread")} went unread for over an hour, so replies may be missing: ` +
  `${tickets.join(", ")}${number > tickets.length ? " and others" : ""}.`;
