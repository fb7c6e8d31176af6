import { fail } from "../errors.ts";
import { captureLive, refresh } from "../operations/capture-live.ts";
import { draft } from "../operations/draft.ts";
import { authorised, perform } from "../operations/operation.ts";
import { list, show } from "../operations/read.ts";
import type { Captured } from "../operations/save-reading.ts";
import { whatChanged } from "../render/ticket-list.ts";
import { currentDraft } from "../ticket/drafts.ts";
import type { Ticket } from "../ticket/ticket.ts";
import type { Clicked } from "./payloads.ts";
import type { Request } from "./request.ts";
import { draftCard, ticketCard } from "./views/card.ts";
import { ticketListing } from "./views/list.ts";

const listLength = 20;

const abilities = ({ slack }: Request) => ({ canPost: slack.identity.canPost });

async function workOn({ context }: Request, ticket: Ticket): Promise<void> {
  await context.store.focusOn(context.run.actor, ticket.id);
}

export async function captureThread(request: Request, clicked: Clicked): Promise<void> {
  const { context, slack } = request;
  if (clicked.direct) await authorised(context, "thread.read", undefined, () => fail({ code: "direct_message" }));
  await showCaptured(request, await captureLive(context, slack, clicked));
}

export async function refreshTicket(request: Request, name: string): Promise<void> {
  const { context, slack } = request;
  await showCaptured(request, await authorised(context, "thread.read", name, () => refresh(context, slack, name)));
}

async function showCaptured(request: Request, captured: Captured): Promise<void> {
  // Once a reply has gone out, the next draft is made only when somebody asks for it.
  const wantsDraft = captured.ticket.drafts.length === 0 || currentDraft(captured.ticket) !== undefined;
  const { ticket } = wantsDraft ? await perform(draft, request.context, { ticket: captured.ticket.id }) : captured;
  await workOn(request, ticket);
  const note = captured.created ? "Captured" : `Read again: ${whatChanged(captured)}`;
  await request.reply.replace(ticketCard(ticket, { ...abilities(request), note }));
}

export async function showStatus(request: Request, name: string): Promise<void> {
  const ticket = await perform(show, request.context, { ticket: name });
  await workOn(request, ticket);
  await request.reply.replace(ticketCard(ticket, abilities(request)));
}

export async function showDraft(request: Request, name: string, rebuild = false): Promise<void> {
  const drafted = await perform(draft, request.context, { ticket: name, rebuild });
  await workOn(request, drafted.ticket);
  await request.reply.replace(draftCard(drafted.ticket, drafted.draft, abilities(request)));
}

export async function showList({ context, reply }: Request): Promise<void> {
  await reply.tell(ticketListing(await perform(list, context, { limit: listLength })));
}
