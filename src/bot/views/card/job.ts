// A ticket's job in the queue: on its card, and as the news that the agent has come to rest.

import { jobText } from "../../../render/ledger/job.ts";
import type { Ui } from "../../../render/slack/en.ts";
import { listed } from "../../../render/words.ts";
import type { PrivateMessage } from "../../../slack-api/replies/message.ts";
import type { Clock } from "../../../ticket/clock.ts";
import { awaitedIn } from "../../../ticket/lookup.ts";
import { asksOperator, isWithAgent } from "../../../ticket/queue/job.ts";
import type { JobProgress } from "../../../ticket/queue/progress.ts";
import type { TicketHead } from "../../../ticket/types/ticket.ts";
import { actions, type Block, button, type Control, primary, section, words } from "../blocks.ts";

export type Queue = Readonly<{ job: JobProgress | null; hasAgent: boolean }>;

export const jobLine = (ui: Ui, job: JobProgress, clock: Clock): string => `:robot_face: ${jobText(ui, job, clock)}`;

/** Where the job stands and, if the agent failed, the last thing that it printed. */
export const jobWithNote = (ui: Ui, job: JobProgress, clock: Clock): string =>
  // The note is short already, and it is its end that matters. The limit leaves room for escaping all of it.
  listed([jobLine(ui, job, clock), job.note && `>${words(job.note, 2000)}`], "\n");

function jobBlock(ui: Ui, { id }: TicketHead, job: JobProgress, clock: Clock): Block {
  const text = section(jobWithNote(ui, job, clock));
  return job.state === "ended" || job.state === "stopping"
    ? text
    : { ...text, accessory: button([ui.queue.stop, "stop", id]) };
}

export const answerControl = (ui: Ui, { id }: TicketHead): Control => [ui.queue.answerAgent, "form", id, "handOver"];

/** It takes one click, unless there is something to ask first. */
export function handOverControl(ui: Ui, ticket: TicketHead, { hasAgent }: Queue): Control | undefined {
  const { id, job, status } = ticket;
  if (!hasAgent || status === "closed" || isWithAgent(job) || asksOperator(ticket)) return undefined;
  const mustAsk = status === "draft_ready" || job?.state === "waiting";
  return mustAsk ? [ui.queue.handOver, "form", id, "handOver"] : [ui.queue.handOver, "work", id];
}

export function jobNews(ui: Ui, ticket: TicketHead, job: JobProgress, clock: Clock): PrivateMessage {
  const { id, title, status, hold } = ticket;
  const question = hold && awaitedIn(hold);
  return {
    text: ui.queue.atRest(id),
    blocks: [
      section(
        listed([`*${id}* ${words(title, 120)} · ${ui.status[status]}`, question && `>${words(question, 600)}`], "\n"),
      ),
      jobBlock(ui, ticket, job, clock),
      actions(...(asksOperator(ticket) ? [primary(answerControl(ui, ticket))] : []), button([ui.open, "status", id])),
    ],
  };
}
