import type { Problem } from "../../errors.ts";
import type { Sequel } from "../../ticket/types/permits.ts";
import type { Status } from "../../ticket/types/status.ts";
import type { ClaimKind, Closure, DraftKind } from "../../ticket/types/ticket.ts";
import type { Gap } from "../../ticket/workflow/gaps.ts";
import { sourcesInEnglish } from "../answer/words.ts";
import { githubInEnglish } from "../github/en.ts";
import { cautionWords } from "../reply/cautions.ts";
import { provenanceInEnglish } from "../reply/provenance.ts";
import { count } from "../words.ts";
import { formsInEnglish } from "./card/en-forms.ts";
import { progressInEnglish } from "./card/en-progress.ts";
import { queueInEnglish } from "./card/en-queue.ts";
import { conversationInEnglish } from "./en-conversation.ts";
import { inboxInEnglish } from "./en-inbox.ts";
import { gapsInEnglish, gapText, problemInEnglish } from "./en-problems.ts";
import { searchInEnglish } from "./en-search.ts";

/** The bot's own words. `command` is what the workspace calls `/ticket`. */
export const english = (command: string) => ({
  ...conversationInEnglish(command),
  problem: (problem: Problem): string => problemInEnglish(problem, command),
  gap: (gap: Gap): string => gapText(gapsInEnglish, gap),
  caution: {
    ...cautionWords,
    failing: () => "Another test failed when it last ran.",
    fails_on_base: () => "The repository's own tests or checks do not pass. They do not on the base either.",
    set_aside: () => "Another test failed and was set aside. case.md gives the reason.",
    retracted: () => "The proof cites a message that has since been edited or deleted.",
  } as typeof cautionWords,
  provenance: provenanceInEnglish,
  sources: sourcesInEnglish,
  refused: (ticket: string) => `Not done. ${ticket} still needs:`,
  unexpected: (run: string) =>
    `Something unexpected went wrong. \`${command} status\` shows where the ticket stands, and Threadcase's log has run ${run}.`,
  working: "One moment…",
  noDialog: "Slack did not open the dialog, so nothing was done. Please try again.",
  close: "Close",
  cancel: "Cancel",
  save: "Save",
  saved: "Saved",
  open: "Open",
  back: "Back to the ticket",
  previous: "Previous",
  next: "Next",
  page: (page: number, pages: number) => `Page ${page} of ${pages}`,
  some: (shown: number, all: number) => `${shown} of ${all}`,

  status: {
    captured: "Captured",
    triaging: "Triaging",
    investigating: "Investigating",
    ready_to_change: "Ready to change",
    implementing: "Implementing",
    verifying: "Verifying",
    draft_ready: "Draft ready",
    closed: "Closed",
    blocked: "Blocked",
    needs_owner_decision: "Needs an owner's decision",
  } satisfies Record<Status, string>,
  kind: {
    symptom: "Symptom",
    expected: "Expected",
    repro: "Steps",
    environment: "Environment",
    hypothesis: "Guess",
    proposal: "Proposal",
    correction: "Correction",
    decision: "Decision",
    question: "Question",
    note: "Note",
  } satisfies Record<ClaimKind, string>,
  claimState: { open: "not confirmed", confirmed: "confirmed", refuted: "ruled out", superseded: "replaced" },
  ending: {
    fixed: "Fixed",
    dependency: "A dependency",
    configuration: "Configuration",
    workaround: "Workaround",
    already_fixed: "Already fixed",
    not_reproduced: "Not reproduced",
    owner_decision: "Owner's decision",
    answered: "Answered",
    solved_in_thread: "Solved in the thread (reported, not proven)",
    duplicate: "Duplicate",
    wont_fix: "Won't fix",
    self_resolved: "Resolved by itself",
    no_response: "No response",
    archived: "Archived",
  } satisfies Record<Closure["as"], string>,
  priority: { low: "Low", normal: "Normal", high: "High", urgent: "Urgent" },
  basis: { observed: "seen by Threadcase", attested: "as reported" },

  card: {
    isNew: "New ticket",
    readAgain: (changed: number) =>
      `Read again: ${changed === 0 ? "unchanged" : `${count(changed, "message")} changed`}`,
    messages: (number: number) => count(number, "message"),
    notReleased: "not released",
    released: (version: string) => `released in ${version}`,
    promised: (day: string) => `promised by ${day}`,
    confirmed: ":white_check_mark: *Confirmed*",
    confirmAgain: ":pencil2: *Edited since it was confirmed. Confirm it again*",
    guesses: ":thought_balloon: *Guessed*",
    ruledOut: ":x: *Ruled out*",
    doubted: "may have been taken back",
    andMore: (number: number) => `and ${number} more`,
    shownBy: "Evidence",
    version: "Version",
    reported: ":memo: *Reported, not checked*",
    images: ":frame_with_picture: *Images kept, not redacted*",
    notRead: ":paperclip: *Files not read*",
    incomplete: "This is not the whole thread: some of its messages could not be read.",
    claims: "Confirm or rule out",
    refresh: "Read thread again",
    reopen: "Reopen",
    more: "More…",
    record: "Everything else",
    caseFile: "View case.md",
    review: "Review",
    noClaims: "Nothing has been said that could be confirmed or ruled out.",
  },
  ...progressInEnglish(command),
  draft: {
    title: (ticket: string) => `Draft for ${ticket}`,
    heading: "Draft",
    kind: { update: "update", question: "question", report: "report" } satisfies Record<DraftKind, string>,
    notSent: "not sent",
    displaced: "This was written before the ticket moved on, and is set aside:",
    howToSend: (ticket: string) =>
      `Nothing is posted until you type \`${command} send ${ticket}\` and confirm. You can edit it there.`,
    draftOnly: "Threadcase is running draft-only (no `chat:write` scope): copy the text and reply yourself.",
    links: "Where the links lead:",
    untranslated:
      "Written wording is kept, and is not translated. “Rebuild from the ticket” replaces it with the template in this language.",
    holding: "Use a holding reply",
    switchTo: { en: "Switch to English", id: "Switch to Indonesian" },
    copy: "Copy",
    howToCopy: "Select the text and copy it.",
    rebuild: "Rebuild from the ticket",
    replied: "I replied myself",
    discard: "Discard",
  },
  send: {
    title: "Send reply",
    submit: "Send to thread",
    to: (thread: string, channel: string) => `*To:* ${thread} in ${channel}`,
    threadOf: (ticket: string) => `the thread of ${ticket}`,
    seenBy: (channel: string, isPrivate: boolean) =>
      `*Seen by:* ${isPrivate ? "every member of the private channel" : "everyone who can read"} ${channel}`,
    from: (bot: string) => `*From:* the app @${bot}, not your own account`,
    label: "Reply",
    afterSending: "After sending",
    sequel: { wait: "Wait for the client", keep: "Keep it with me", close: "Close the ticket" } satisfies Record<
      Sequel,
      string
    >,
    confirmAgain: "Nothing was sent. Change the text, or confirm again to send it as it is.",
    submitAnyway: "Send anyway",
    hint: "It is posted once, as it stands here, with Markdown shown as formatting. Mentions notify nobody.",
    arrivesAs: "How the draft arrives, before any edit below:",
    tooLongToEdit: "The draft is too long for this box. Leave it empty to send the draft above, or type another reply.",
    editKept: (ticket: string) =>
      `Nothing was sent. What you typed is kept as the draft: \`${command} draft ${ticket}\` shows it.`,
    editHandedBack: "What you typed was neither sent nor saved as the draft. Here it is, to copy:",
    unprovenHint: "No fix is proven on this ticket, so don't promise one.",
    externally_shared: "This channel is shared externally. People outside your organisation will see this reply.",
    audience_unknown:
      "Threadcase could not check whether this channel is shared outside your organisation. Assume that it is.",
    repeats_sent: "The same text was already sent in this thread.",
    news: (number: number) => `${count(number, "message")} new or changed`,
    thread: "the thread",
    reply: (ticket: string) => `The reply on ${ticket}`,
    sent: (reply: string, thread: string) => `${reply} was sent to ${thread}.`,
    outside: (reply: string) =>
      `${reply} was posted, but Slack put it in the channel and not in the thread, whose first message seems to have just been deleted. ` +
      `Ask a workspace admin to delete it if it should not stay.`,
    notPosted: (reply: string, ticket: string) =>
      `${reply} is recorded as not posted. Type \`${command} send ${ticket}\` to try again.`,
    failed: (reply: string, reason: string) => `${reply} was not sent. ${reason} The draft is kept.`,
    unknown: (reply: string, thread: string) =>
      `${reply} may or may not have been posted: ` +
      `Slack gave no clear answer, and Threadcase has not found it in ${thread}. Please look there. ` +
      `Nothing more is sent on this ticket until you say what you see.`,
    sending: (reply: string) => `${reply} is being sent.`,
    notSaved: "Threadcase could not record this yet, and keeps trying. Do not send the reply again.",
    lookAgain: "Look again",
    wasPosted: "It was posted",
    wasNotPosted: "It was not posted",
  },
  ...inboxInEnglish(command),
  ...queueInEnglish(command),
  ...githubInEnglish(command),
  ...searchInEnglish,
  ...formsInEnglish(command),
});

export type Ui = ReturnType<typeof english>;
