import type { BriefPart } from "../../ticket/types/reading.ts";
import type { Side } from "../../ticket/types/thread.ts";
import { modelFailureText } from "../errors/model-failures.ts";
import { reasonsInEnglish } from "../step/reasons.ts";
import { count } from "../words.ts";

/** The bot's words for where a conversation stands. */
export const conversationInEnglish = (command: string) => ({
  time: {
    months: ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"],
    moment: "less than a minute",
    minutes: (number: number) => count(number, "minute"),
    hours: (number: number) => count(number, "hour"),
    days: (number: number) => count(number, "day"),
  },
  side: { us: "us", client: "client", none: "side not known" } satisfies Record<Side | "none", string>,
  reason: reasonsInEnglish,
  brief: {
    part: {
      problem: "Problem",
      errors: "Error",
      environment: "Environment",
      tried: "Tried",
      latest: "Latest",
    } satisfies Record<BriefPart, string>,
    correction: "Corrected",
  },
  news: {
    replies: (number: number) => count(number, "new reply", "new replies"),
    fromUs: (number: number) => `${count(number, "new message")} from our side`,
    edited: "edited",
    deleted: "deleted",
    editedAway: "edited away",
    evidenceChanged: "its message was edited or deleted",
    unseen: "Not done: there is a message that you had not seen. Read it first",
    beforeClosing: "Read this before you close the ticket",
    readAll: "Read all",
    readRest: (ticket: string) => `To read all of it, cancel this and type \`${command} status ${ticket}\`.`,
    none: "Nothing is new.",
    notRead: (reason: string) => `The thread could not be read again, so this draft may be behind it. ${reason}`,
  },
  need: {
    fillPlace: (place: string) => `Write your answer in place of ${place}.`,
    check: "Waiting for your reply",
  },
  model: {
    working: ":hourglass_flowing_sand: The model is working on this. Its version follows, and you need not wait.",
    notRead: (failure: string) =>
      `The model could not read the thread: ${modelFailureText(failure)}. This is the offline reading.`,
    say: "Say what to reply",
    field: "What should the reply say? A few words, in any language",
    hint: "The model writes it in the client's language. Nothing is posted yet.",
  },
  owner: {
    heading: ":scales: *The owner's answer*",
    asked: "Asked",
    answeredBy: (owner: string) => `${owner} answered`,
    all: "View owners' answers",
  },
});

export type ConversationWords = ReturnType<typeof conversationInEnglish>;
