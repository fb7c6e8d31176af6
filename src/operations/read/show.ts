import * as z from "zod";
import { caseFile } from "../../render/case/case-file.ts";
import { type WholeMessage, wholeMessageText } from "../../render/case/messages.ts";
import type { Surroundings } from "../../render/case/surroundings.ts";
import { matchJson } from "../../render/cli/matches.ts";
import { ticketJson } from "../../render/cli/ticket-json.ts";
import { internalReport } from "../../render/ledger/internal-report.ts";
import { isRange, messagesOf } from "../../ticket/lookup.ts";
import { fullName, type Image } from "../../ticket/thread/attachments.ts";
import { sidesOf } from "../../ticket/thread/sides.ts";
import type { Message } from "../../ticket/types/thread.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { isCheckedOut, isHere } from "../../worktree/worktrees.ts";
import { type Context, clockOf, stepNow } from "../core/context.ts";
import { messageName, ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { visibleAmong } from "../core/visibility.ts";
import { availableImages } from "./image.ts";
import { similarTickets } from "./search.ts";

async function surroundingsOf(context: Context, ticket: Ticket): Promise<Surroundings> {
  const { id, worktrees, closure, related } = ticket;
  const { policy } = context.settings;
  return {
    clock: clockOf(context),
    step: stepNow(context, ticket),
    slash: policy.command,
    readFile: (artifact) => context.store.artifacts.read(artifact),
    images: availableImages(context, ticket),
    repositories: policy.repositories,
    gone: worktrees.flatMap((each) => (closure === null && isHere(each) && !isCheckedOut(each) ? each.path : [])),
    similar: await similarTickets(context, id),
    related: await visibleAmong(
      context,
      related.map((relation) => ({
        ...relation,
        id: relation.ticket,
        channel: context.store.head(relation.ticket).channel,
      })),
    ),
  };
}

export const show = defineOperation({
  name: "show",
  summary: "Print a ticket as case.md; with --json, everything in it",
  example: "show T-1",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  async handle(context, { ticket: name }) {
    const ticket = context.store.load(name);
    return { ticket, surroundings: await surroundingsOf(context, ticket) };
  },
  answer: ({ ticket, surroundings }) => ({
    json: {
      ...ticketJson({ ...ticket, related: surroundings.related }, surroundings.step, surroundings.slash),
      tray: surroundings.step.tray,
      reason: surroundings.step.reason,
      similar: surroundings.similar.tickets.map(matchJson),
    },
    text: caseFile(ticket, surroundings),
  }),
});

export const report = defineOperation({
  name: "report",
  summary: "Print the internal report: commands, results and untested scenarios. It is never sent",
  example: "report T-1",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  handle: (context, { ticket }) => internalReport(context.store.load(ticket), clockOf(context).zone),
  answer: (text) => ({ json: { report: text }, text }),
});

function filesOf({ store }: Context, { files, text }: Message, images: readonly Image[]): WholeMessage["files"] {
  const read = files.map((file) => ({
    name: fullName(file),
    text: file.artifact && store.artifacts.read(file.artifact),
    ...(file.image && { image: images.find(({ artifact }) => artifact === file.image)?.id }),
  }));
  // A pasted log is already in the text, unless the message was cut.
  return read.filter((file) => !file.text || !text.includes(file.text));
}

const messageJson = ({ message: { ts, author, text, deleted }, files }: WholeMessage): object => ({
  ts,
  author,
  text,
  deleted,
  files,
});

export const message = defineOperation({
  name: "message",
  summary: "Print a message of the thread, or a range of them, in full, with the logs and text files that came with it",
  example: "message T-1 3-7",
  action: "ticket.read",
  input: z.strictObject({
    ticket: ticketName,
    message: messageName.describe("a message's number, ts or link, or a range of numbers such as 3-7 or 3-"),
    characters: z.coerce.number().int().min(1).optional().describe("end a range before it passes this many characters"),
  }),
  positional: ["ticket", "message"],
  handle(context, input) {
    const ticket = context.store.load(input.ticket);
    const { zone } = clockOf(context);
    const { sideOf } = sidesOf(ticket);
    const images = availableImages(context, ticket);
    const wanted = messagesOf(ticket, input.message);
    const first = ticket.messages.findIndex(({ ts }) => ts === wanted[0]?.ts) + 1;
    const shown: (WholeMessage & { text: string })[] = [];
    let left = input.characters ?? Number.POSITIVE_INFINITY;
    for (const [at, each] of wanted.entries()) {
      const whole = { number: first + at, message: each, side: sideOf(each), files: filesOf(context, each, images) };
      const text = wholeMessageText(whole, zone);
      left -= text.length + 2;
      if (left < 0 && at > 0) break;
      shown.push({ ...whole, text });
    }
    const rest = shown.length < wanted.length ? `${first + shown.length}-${first + wanted.length - 1}` : null;
    return { id: ticket.id, shown, rest, ranged: isRange(input.message) };
  },
  answer: ({ id, shown, rest, ranged }) => ({
    json: ranged
      ? { messages: shown.map((each) => ({ number: each.number, side: each.side, ...messageJson(each) })), rest }
      : { message: shown.map(messageJson)[0] },
    text: [...shown.map(({ text }) => text), ...(rest ? [`The rest: \`threadcase message ${id} ${rest}\``] : [])].join(
      "\n\n",
    ),
  }),
});

export const operations = [show, message, report];
