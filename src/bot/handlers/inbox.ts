import type { Context } from "../../operations/core/context.ts";
import { authorised, perform } from "../../operations/core/operation.ts";
import { ownersQuestions } from "../../operations/ledger/owner-answer.ts";
import { readInbox } from "../../operations/read/inbox.ts";
import { list } from "../../operations/read/list.ts";
import { search, similar } from "../../operations/read/search.ts";
import { shownWorkers } from "../../operations/team/workers.ts";
import type { PrivateMessage } from "../../slack-api/replies/message.ts";
import { type Request, show } from "../request.ts";
import { type Block, notice, warning } from "../views/blocks.ts";
import { inboxBlocks, ownerBlocks, pagesOf, rowsPerPage, ticketListing } from "../views/inbox.ts";
import { searchResults, similarBlocks } from "../views/matches.ts";
import { workerBlocks } from "../views/workers.ts";
import { filterIn } from "./list-filters.ts";

const listLength = 20;
// Each match comes with a snippet and its ending, and Slack refuses a message of about 11,000 characters.
const searchLength = 10;

/** After an upgrade or a change of staff, the first look at the inbox or the first search may take a while. The person is then told so, once. */
async function withPatience<Result>(
  { context, ui, reply }: Request,
  onHome: boolean,
  work: (context: Context) => Promise<Result>,
  why = ui.inbox.sorting,
): Promise<Result> {
  const message = notice(why);
  let told: Promise<unknown> | undefined;
  const echo = (): void => {
    told ??= (onHome ? reply.publish(message.blocks) : reply.tell(message)).catch(() => undefined);
  };
  const result = await work({ ...context, door: { ...context.door, echo } });
  await told;
  return result;
}

/** If Slack did not say which channels the person can read, the warning that tickets may be missing. */
function uncheckedWarning({ context, ui }: Request): string | undefined {
  const problem = context.door.whyUnchecked();
  return problem && (problem.code === "rate_limited" ? ui.inbox.rateLimited(problem.seconds) : ui.inbox.unchecked);
}

async function operatorsInbox(request: Request, asked: number, onHome: boolean): Promise<Block[]> {
  const read = (page: number) =>
    withPatience(request, onHome, (context) =>
      readInbox(context, { offset: (page - 1) * rowsPerPage, limit: rowsPerPage }),
    );
  const view = await read(asked);
  // The inbox may have shrunk since the button was drawn.
  const page = Math.min(asked, pagesOf(view));
  const shown = page === asked ? view : await read(page);
  const { store, settings } = request.context;
  return [
    ...inboxBlocks(request.ui, shown, { page, onHome, unchecked: uncheckedWarning(request) }),
    ...(onHome && settings.policy.workers ? workerBlocks(request.ui, shownWorkers(store), shown.clock) : []),
  ];
}

/** The page of the inbox, and that of the person's own questions above it. */
type Pages = Readonly<{ inbox?: number; questions?: number }>;

/** An operator's inbox, an owner's questions, and for anyone else only who they are. */
async function waitingBlocks(request: Request, pages: Pages, onHome: boolean): Promise<Block[]> {
  const { context, ui } = request;
  const { actor } = context.call;
  const questions = ownerBlocks(ui, await ownersQuestions(context), pages.questions ?? 1);
  if (actor.role === "operator") return [...questions, ...(await operatorsInbox(request, pages.inbox ?? 1, onHome))];
  const isOwner = context.settings.policy.owners.includes(actor.id);
  const otherwise = isOwner
    ? ui.inbox.noQuestions
    : ui.problem({ code: "not_permitted", actor, action: "ticket.read" });
  return questions.length > 0 ? questions : notice(uncheckedWarning(request) ?? otherwise).blocks;
}

export const inboxMessage = async (request: Request, pages: Pages = {}): Promise<PrivateMessage> => ({
  text: request.ui.inbox.title,
  blocks: await waitingBlocks(request, pages, false),
});

/** An owner need not be an operator to see their own questions. Anyone else's attempt is refused, and on record. */
export async function showInbox(request: Request, pages: Pages = {}): Promise<void> {
  const { context } = request;
  const { role, id } = context.call.actor;
  const isOwner =
    role !== "operator" && (context.settings.policy.owners.includes(id) || (await ownersQuestions(context)).length > 0);
  if (!isOwner) await authorised(context, "ticket.read", undefined, () => undefined);
  await show(request, await inboxMessage(request, pages));
}

export const publishHome = async (request: Request, pages: Pages = {}): Promise<void> =>
  request.reply.publish(await waitingBlocks(request, pages, true));

/** Shows the tickets that were found. If Slack did not say who reads what, that none were found is never claimed. */
function showFound(request: Request, found: PrivateMessage | undefined, whenEmpty: string): Promise<void> {
  const unchecked = uncheckedWarning(request);
  if (found === undefined) return show(request, notice(unchecked ?? whenEmpty));
  return show(request, unchecked ? { ...found, blocks: [warning(unchecked), ...found.blocks] } : found);
}

export async function showSearch(request: Request, words: string): Promise<void> {
  if (words === "") return showList(request, words);
  const { ui } = request;
  const find = (context: Context) => perform(search, context, { words, limit: searchLength });
  const found = await withPatience(request, false, find, ui.search.indexing);
  const isEmpty = found.tickets.length + found.near.length === 0;
  return showFound(request, isEmpty ? undefined : searchResults(ui, found), ui.inbox.noMatch);
}

export async function showSimilar(request: Request, ticket: string): Promise<void> {
  const { ui } = request;
  const find = (context: Context) => perform(similar, context, { ticket });
  const { id, tickets } = await withPatience(request, false, find, ui.search.indexing);
  const message = { text: ui.search.similar, blocks: similarBlocks(ui, id, tickets) };
  return showFound(request, tickets.length === 0 ? undefined : message, ui.search.noneSimilar(id));
}

/** The latest tickets that fit the words. Words that are no filter, and name no channel, are searched for. */
export async function showList(request: Request, words: string): Promise<void> {
  const { ui } = request;
  const filter = filterIn(words);
  if (filter === undefined) return showSearch(request, words);
  const found = await withPatience(request, false, (context) =>
    perform(list, context, { ...filter, limit: listLength }),
  );
  if (found.tickets.length === 0 && filter.channel?.startsWith("#") === false) return showSearch(request, words);
  const listing = found.tickets.length === 0 ? undefined : ticketListing(ui, found.tickets, found.more);
  return showFound(request, listing, words === "" ? ui.inbox.noTickets : ui.inbox.noneFits);
}
