import * as z from "zod";
import { type InboxView, inboxJson, inboxText } from "../../render/cli/inbox.ts";
import type { InboxQuery } from "../../store/inbox/queries.ts";
import { pullRequestsOf } from "../../ticket/github/following.ts";
import { type Tray, trays } from "../../ticket/turn/tray.ts";
import { type Context, clockOf, deadlinesOf } from "../core/context.ts";
import { limit } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { sortingProgress } from "../core/progress.ts";
import { seesEverything, visibleAmong } from "../core/visibility.ts";
import { jobProgress } from "../queue/progress.ts";

const hour = 3_600_000;

async function visibleChannels(context: Context): Promise<string[] | undefined> {
  if (seesEverything(context)) return undefined;
  const all = (await context.store.inbox.channels(sortingProgress(context))).map((channel) => ({ channel }));
  return (await visibleAmong(context, all)).map(({ channel }) => channel);
}

/** One page of the inbox, tray by tray. Its totals count only what the caller may see, so none hints at a private channel. */
export async function readInbox(
  context: Context,
  query: Pick<InboxQuery, "tray" | "offset" | "limit">,
): Promise<InboxView> {
  const { store } = context;
  const channels = await visibleChannels(context);
  const clock = clockOf(context);
  const { rows, totals } = await store.inbox.page(
    { ...query, channels, deadlines: deadlinesOf(context) },
    sortingProgress(context),
  );
  const counted: readonly Tray[] = query.tray === undefined ? trays : [query.tray];
  return {
    rows: rows.map((row) => ({
      ...row,
      progress: jobProgress(context, row),
      pullRequests: pullRequestsOf({ submissions: store.submissions.sentFor(row.id) }),
    })),
    totals,
    total: counted.reduce((sum, tray) => sum + totals[tray], 0),
    unread: store.polls.unreadSince(new Date(Date.parse(clock.now) - hour).toISOString(), channels),
    clock,
  };
}

export const inbox = defineOperation({
  name: "inbox",
  summary: "Show what needs you, what is in progress and what waits, each with its reason",
  example: "inbox --tray needs_you",
  action: "ticket.read",
  input: z.strictObject({ tray: z.enum(trays).optional().describe("only this tray"), limit }),
  positional: [],
  handle: (context, input) => readInbox(context, { ...input, offset: 0 }),
  answer: (view) => ({ json: inboxJson(view), text: inboxText(view) }),
});

export const operations = [inbox];
