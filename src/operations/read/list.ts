import * as z from "zod";
import type { ListingJson } from "../../render/cli/json-shapes.ts";
import { ticketList } from "../../render/cli/ticket-list.ts";
import { turns } from "../../ticket/turn/tray.ts";
import { statuses } from "../../ticket/types/status.ts";
import type { TicketSummary } from "../../ticket/types/ticket.ts";
import { limit } from "../core/inputs.ts";
import { type Answer, defineOperation } from "../core/operation.ts";
import { sortingProgress } from "../core/progress.ts";
import { listing } from "../core/visibility.ts";

type Listing = Readonly<{ tickets: readonly TicketSummary[]; more: boolean }>;

const listAnswer = ({ tickets, more }: Listing, whenEmpty: string): Answer => ({
  json: {
    tickets: tickets.map(({ id, key, title, status }) => ({ id, key, title, status })),
    more,
  } satisfies ListingJson,
  text: tickets.length === 0 ? whenEmpty : ticketList(tickets, more),
});

const only = (description: string) => z.boolean().optional().describe(`only ${description}`);

export const filterFields = {
  open: only("tickets that are not closed"),
  closed: only("closed tickets"),
  status: z.enum(statuses).optional().describe("only this status"),
  turn: z.enum(turns).optional().describe("only where it is this side's turn to write"),
  channel: z
    .string()
    .trim()
    .regex(/[^#]/, "should not be empty")
    .optional()
    .describe("only this channel, by its name or id"),
  imported: only("tickets that were never read from Slack itself"),
};

export const list = defineOperation({
  name: "list",
  summary: "List tickets, the most recently changed first",
  example: "list --open --turn us --channel support",
  action: "ticket.read",
  input: z
    .strictObject({ ...filterFields, limit })
    .refine(({ open, closed }) => !(open && closed), "Give --open or --closed; with neither, both are listed"),
  positional: [],
  async handle(context, { limit: shown, ...filter }) {
    const { store } = context;
    const filtered = Object.values(filter).some(Boolean);
    const found = await listing(context, shown, (count) =>
      filtered ? store.inbox.matching(filter, count, sortingProgress(context)) : store.recent(count),
    );
    return { ...found, filtered };
  },
  answer: ({ filtered, ...found }) =>
    listAnswer(found, filtered ? "No ticket fits." : "No tickets yet. Start with: threadcase capture SOURCE"),
});

export const operations = [list];
