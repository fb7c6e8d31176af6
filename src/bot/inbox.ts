import { perform } from "../operations/operation.ts";
import { list, search } from "../operations/read.ts";
import { type Request, show } from "./request.ts";
import { type Block, notice } from "./views/blocks.ts";
import { inboxBlocks, ownerBlocks, ticketListing } from "./views/inbox.ts";

const inboxSize = 300;
const listLength = 20;
// More are fetched than are shown, since some may be from channels that this person is not in.
const listSample = 200;

async function operatorsInbox(
  { context: { store, run }, ui, visibility }: Request,
  page: number,
  onHome: boolean,
): Promise<Block[]> {
  const today = run.now().toISOString().slice(0, 10);
  return inboxBlocks(ui, await visibility.filter(store.desk.inbox(run.actor, inboxSize, today)), {
    today,
    page,
    onHome,
  });
}

const questionsFor = async ({ context: { store, run }, ui, visibility }: Request): Promise<Block[]> =>
  ownerBlocks(ui, await visibility.filter(store.desk.waitingForOwner(run.actor.id), 5));

export async function showInbox(request: Request, page = 1): Promise<void> {
  await show(request, {
    text: request.ui.inbox.title,
    blocks: [...(await questionsFor(request)), ...(await operatorsInbox(request, page, false))],
  });
}

/** An operator's inbox, an owner's questions, and for anyone else only who they are. */
export async function publishHome(request: Request, page = 1): Promise<void> {
  const { context, ui, reply } = request;
  const { actor } = context.run;
  const questions = await questionsFor(request);
  if (actor.role === "operator") return reply.publish([...questions, ...(await operatorsInbox(request, page, true))]);
  const isOwner = context.settings.policy.owners.includes(actor.id);
  const otherwise = isOwner
    ? ui.inbox.noQuestions
    : ui.problem({ code: "not_permitted", actor, action: "ticket.read" });
  return reply.publish(questions.length > 0 ? questions : notice(otherwise).blocks);
}

/** The latest tickets, or with `words` those that match. */
export async function showList(request: Request, words?: string): Promise<void> {
  const { context, ui, visibility } = request;
  const found = await (words
    ? perform(search, context, { words, limit: listSample })
    : perform(list, context, { limit: listSample }));
  const tickets = await visibility.filter(found.tickets, listLength + 1);
  if (tickets.length === 0) return show(request, notice(words ? ui.inbox.noMatch : ui.inbox.noTickets));
  return show(request, ticketListing(ui, tickets.slice(0, listLength), tickets.length > listLength));
}
