import * as z from "zod";
import { caseFile } from "../render/case-file.ts";
import { quoted } from "../render/markdown.ts";
import { internalReport } from "../render/report.ts";
import { ticketJson } from "../render/ticket-json.ts";
import { ticketList } from "../render/ticket-list.ts";
import { messageOf } from "../ticket/lookup.ts";
import type { TicketSummary } from "../ticket/ticket.ts";
import { lookAtTrees } from "./amend.ts";
import { limit, messageName, ticketName } from "./inputs.ts";
import { type Answer, defineOperation } from "./operation.ts";

export type Listing = Readonly<{ tickets: readonly TicketSummary[]; more: boolean }>;

/** Asks for one more than is shown, to learn whether the list is whole. */
function listing(shown: number, find: (limit: number) => TicketSummary[]): Listing {
  const tickets = find(shown + 1);
  return { tickets: tickets.slice(0, shown), more: tickets.length > shown };
}

const listAnswer = ({ tickets, more }: Listing, whenEmpty: string): Answer => ({
  json: { tickets: tickets.map(({ id, key, title, status }) => ({ id, key, title, status })), more },
  text: tickets.length === 0 ? whenEmpty : ticketList(tickets, more),
});

export const list = defineOperation({
  name: "list",
  summary: "List tickets, the most recently changed first",
  example: "list --limit 10",
  action: "ticket.read",
  input: z.strictObject({ limit }),
  positional: [],
  run: ({ store }, input) => listing(input.limit, (count) => store.recent(count)),
  answer: (found) => listAnswer(found, "No tickets yet. Start with: threadcase capture SOURCE"),
});

export const search = defineOperation({
  name: "search",
  summary: "Find the tickets that hold all of these words",
  example: "search ongkir retry",
  action: "ticket.read",
  input: z.strictObject({ words: z.string().trim().min(1).describe("words, or their beginnings"), limit }),
  positional: ["words..."],
  run: ({ store }, input) => listing(input.limit, (count) => store.search(input.words, count)),
  answer: (found) => listAnswer(found, "No ticket holds all of these words."),
});

export const show = defineOperation({
  name: "show",
  summary: "Print a ticket as case.md; with --json, everything in it",
  example: "show T-1",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  run: (context, { ticket }) => lookAtTrees(context, ticket),
  answer: (ticket) => ({ json: ticketJson(ticket), text: caseFile(ticket) }),
});

export const report = defineOperation({
  name: "report",
  summary: "Print the internal report: commands, results and untested scenarios. It is never sent",
  example: "report T-1",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  run: async (context, { ticket }) => internalReport(await lookAtTrees(context, ticket)),
  answer: (text) => ({ json: { report: text }, text }),
});

export const message = defineOperation({
  name: "message",
  summary: "Print one message of the thread in full, with the logs and text files that came with it",
  example: "message T-1 3",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName, message: messageName }),
  positional: ["ticket", "message"],
  run({ store }, input) {
    const { ts, author, text, deleted, files } = messageOf(store.load(input.ticket), input.message);
    const read = files.map(({ name, artifact }) => ({ name, text: artifact && store.artifacts.read(artifact) }));
    // A pasted log is already in the text, unless the message was cut.
    return { ts, author, text, deleted, files: read.filter((file) => !file.text || !text.includes(file.text)) };
  },
  answer: (found) => ({
    json: { message: found },
    text: [
      [`${found.author}${found.deleted ? " (deleted)" : ""}`, found.text],
      ...found.files.map(({ name, text }) => [`File ${name}`, text ?? "(not read)"]),
    ]
      .map(([heading, text = ""]) => `${heading}:\n${quoted(text)}`)
      .join("\n\n"),
  }),
});

export const operations = [list, search, show, message, report];
