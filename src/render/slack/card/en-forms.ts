import type { Language } from "../../../ticket/types/ticket.ts";
import { count } from "../../words.ts";

const languageNames: Record<Language, string> = { en: "English", id: "Indonesian" };

/** The words of each form. A title has at most 24 characters. */
export const formsInEnglish = (command: string) => ({
  /** What is wrong with one field. It follows the field's label. */
  fault: {
    heading: "Nothing was saved yet.",
    blank: "Fill this in.",
    tooLong: (max: number) => `Shorten this to ${max} characters.`,
    gone: "That choice is no longer on offer. Choose again.",
    unused: (field: string, choices: readonly string[]) =>
      `This would not be used. Change it back, or set “${field}” to “${choices.join("” or “")}”.`,
    either: (other: string) => `Fill in this or “${other}”.`,
    notWords: "Write it out in words. A number alone says nothing.",
    notDay: "Write a day as year-month-day, such as 2026-03-12.",
    sameBuild: "This must differ from the build that failed.",
    changedMeanwhile:
      "Nothing was saved: the ticket changed after you opened this. What you typed is still here. Save again if it still applies.",
    isNow: (field: string, value: string) => `• ${field} is now: ${value || "empty"}`,
    leftOver: "The form has changed since it was opened. Copy from here what has no field any more:",
  },
  form: {
    restored: "What you typed here earlier is back. It is not saved yet.",
    noneOfThese: "None of these",
    partOfList: (shown: number, all: number) => `The list holds ${shown} of ${all}.`,
    notRead: (reason: string) => `The thread could not be read again, so new messages may be missing. ${reason}`,
    kind: "Kind",
    seen: "What you saw",
    untested: "What was not tested",
    untestedHint: "One on each line, or “none”.",
    remedy: "What the client can do",
    forClient: (language: Language) => `The client reads this, so write it in ${languageNames[language]}.`,
    device: "Device and system",
    environment: "Where: version, device or server",
    confirms: "What it confirms",
    vias: { work: "My own work", call: "A call", dm: "A direct message" },

    phoneFix: {
      title: "Fixed, checked by hand",
      failedBuild: "The build that failed",
      passedBuild: "The build that works",
      seenHint: "What you did, and what happened on each build.",
      cause: "*The report will give this cause:*",
    },
    causeFound: {
      title: "Cause found",
      outcome: "What it comes to",
      outcomes: {
        configuration: "A setting causes it",
        workaround: "It is not fixed, and there is a way around it",
        dependency: "Someone else's component causes it",
        already_fixed: "A newer version already has the change",
      },
      cause: "The cause",
      seen: "How you know",
      seenHint: "What you checked, and what it showed.",
    },
    notReproduced: { title: "Not reproduced", tried: "What you tried" },
    reviewVerification: { title: "Review the proof", why: "Why you reject it" },
    released: { title: "Mark released", version: "Version" },
    clientSaid: {
      title: "The client confirmed",
      message: "The client's message that says it works",
      words: "What the client said, and where",
      elsewhere: "Or what they said elsewhere, and where",
    },

    note: { title: "Add a note", text: "One statement", via: "Where it came from", from: "Who said it" },
    claim: {
      title: "Confirm or rule out",
      isCause:
        "This is the cause in the ticket's proof. If you rule it out or replace it, the proof can go: a closed ticket then opens again, and a report that was sent needs a correction.",
      verdict: "Verdict",
      verdicts: {
        keep: "Leave as it is",
        confirm: "Confirm it",
        refute: "Rule it out",
        supersede: "Replace it with another statement",
        undo: "Take back my own verdict",
        accept: "Accept it, as a reviewer",
        reject: "Reject it, as a reviewer",
      },
      evidence: "The evidence",
      saw: "What you saw yourself; for a rejection, why",
      needsEvidence: "Say what you saw, or pick evidence that the ticket has.",
      by: "What replaces it",
    },
    evidence: {
      title: "Add evidence",
      kinds: { log: "A log or a record", reproduction: "An attempt to reproduce it", test: "A test" },
      log: "A log, if you have one",
    },
    cite: {
      title: "Cite this message",
      as: "Cite it as",
      citations: { evidence: "Evidence", owner: "The owner's answer", client: "The client's word that it works" },
      hint: "Only an owner's message can be their answer. Only a client's reply on a verified ticket can be their word.",
      ticket: "Ticket",
      keptWhole: "The whole message is kept with it.",
    },

    wait: {
      title: "Wait, or ask an owner",
      who: "Waiting for",
      hint: (days: number) => `The ticket comes back with a reply, or after ${count(days, "day")}.`,
      parties: { client: "The client", owner: "An owner", release: "A release", vendor: "A vendor, or someone else" },
      question: "A question for the owner",
      owner: "The owner",
      ownerHint: `Threadcase notifies nobody. Tell them to type ${command}, or to open their Threadcase Home.`,
    },
    answer: {
      title: "Your decision",
      decision: "Your decision",
      hint: "The client may read this: the draft of the reply quotes it. Leave out internal remarks.",
      thanks: "Thank you. Your decision is recorded on the ticket. Nothing was posted.",
    },

    details: {
      title: "Details",
      name: "Title",
      priority: "Priority",
      promised: "News promised by",
      promisedHint: "Such as 2026-03-12.",
      trackers: "Tracker ids",
      trackersHint: "Such as ENG-123 or org/repo#45, with commas between them. Delete one to unlink it.",
      author: "An author whose side is wrong",
      side: "Their side",
      sides: { us: "Ours", client: "The client's", none: "Let Threadcase decide" },
    },
    split: {
      title: "Split off a problem",
      intro: "A second problem gets a ticket of its own, which replies to the same thread.",
      name: "The new ticket's title",
      messages: "The messages about that problem",
      claims: "Single statements, where a message is about both",
      none: "No message has an open statement, so there is nothing to split off.",
      done: (ticket: string) => `${ticket} is split off`,
    },
    duplicate: { title: "Duplicate", original: "The ticket that it repeats" },
    otherTicket: "Or another ticket: its id or link",
    solved: {
      title: "Solved",
      message: "The message that says so",
      version: "The version that solved it",
      cause: "The cause, as it was reported",
    },

    reply: { title: "Edit the reply", text: "Your reply. It becomes the draft, and nothing is posted yet" },
  },
});

export type FormWords = ReturnType<typeof formsInEnglish>;
