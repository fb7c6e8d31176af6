import type { Unread } from "../../ticket/turn/inbox.ts";
import { traysInEnglish, unreadWarning } from "../step/reasons.ts";
import { count } from "../words.ts";

/** The words of the inbox, the lists and the help. */
export const inboxInEnglish = (command: string) => ({
  inbox: {
    title: "Inbox",
    empty: 'Nothing waits for you. Choose "Capture as ticket" in the ⋮ menu of any message.',
    tray: traysInEnglish,
    close: "Close",
    earlier: (number: number) => `and ${count(number, "earlier message")}`,
    unread: (unread: Unread) =>
      `${unreadWarning(unread)} "Read thread again" on its card reads one now, or says why it cannot.`,
    rateLimited: (seconds: number) =>
      `Slack's rate limit stopped the check of which channels you can read, so tickets may be missing here. Try again in ${count(seconds, "second")}.`,
    unchecked: "Slack did not say which channels you can read, so tickets may be missing here. Try again.",
    sorting: "Sorting the tickets for the inbox. That is needed once, after an upgrade or a change of staff.",
    channelsOnly: `Only tickets from channels that Slack says you can read. \`${command} list open\` takes filters.`,
    questions: ":scales: Questions for you",
    noQuestions: "No question waits for you.",
    answer: "Answer",
    refresh: "Refresh",
    tickets: (number: number) => count(number, "ticket"),
    noTickets: 'No tickets yet. Choose "Capture as ticket" in the ⋮ menu of any message.',
    noMatch: "No ticket holds all of these words.",
    noneFits: "No ticket fits.",
    more: `There are more. Narrow it down, as in \`${command} list open us #support\`, or \`${command} search WORDS\`.`,
  },
  help: {
    summary: `How to use ${command}`,
    lines: [
      "Choose *Capture as ticket* in the ⋮ menu of any message to make a ticket of its thread. Then:",
      `\`${command}\` shows your inbox`,
      `\`${command} status T-1\` shows the ticket, and everything that you can do to it`,
      `\`${command} draft T-1\` shows the reply draft again`,
      `\`${command} send T-1\` lets you edit the reply, confirm it and post it in the thread`,
      `\`${command} list\` and \`${command} search WORDS\` find tickets, and \`${command} similar T-1\` those about the same problem`,
      `\`${command} list open us #support\` narrows the list: open, closed, a status, whose turn (us, client, nobody), a channel`,
      `\`${command} language id\` switches these answers to Indonesian`,
    ],
    footnote: "Leave out T-1 for the ticket you last worked on. Only you see these answers.",
    unknown: (word: string) => `"${word}" is not a command, so nothing was done.`,
    suggestion: (line: string) => `Did you mean \`${command} ${line}\`?`,
    languageSet: "Threadcase now answers you in English. Drafts keep the client's language.",
  },
});

export type InboxWords = ReturnType<typeof inboxInEnglish>;
