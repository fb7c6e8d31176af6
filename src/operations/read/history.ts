import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { fail } from "../../errors.ts";
import { statsText } from "../../render/cli/stats.ts";
import { shiftJson } from "../../render/cli/ticket-json.ts";
import { timelineText } from "../../render/cli/timeline.ts";
import type { LoggedEvent } from "../../ticket/change.ts";
import { stretchesOf } from "../../ticket/reporting/timeline.ts";
import type { Context } from "../core/context.ts";
import { several, ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { spentToday } from "../queue/progress.ts";

const units: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** A moment, as a function of now. */
const moment = z
  .string()
  .trim()
  .transform((text, context): ((now: Date) => string) => {
    const [, amount, unit = ""] = /^(\d{1,4}) ?([smhdw])$/i.exec(text) ?? [];
    if (amount)
      return (now) => new Date(now.getTime() - Number(amount) * (units[unit.toLowerCase()] ?? 0)).toISOString();
    // Events are in UTC, so a time with no zone is too.
    const time = z.iso.date().safeParse(text.slice(0, 10)).success
      ? new Date(text.replace(/[T ](\d\d:\d\d(?::[\d.]+)?)$/, "T$1Z"))
      : undefined;
    if (time !== undefined && !Number.isNaN(time.getTime())) return () => time.toISOString();
    context.addIssue("should be a time such as 2026-03-10, 2026-03-10T14:00Z, or 2h for two hours ago");
    return z.NEVER;
  })
  .optional();

const since = moment.describe("from this time on: 2026-03-10, 2026-03-10T14:00Z, or 30m, 2h, 7d ago");

const eventsInput = z.strictObject({
  ticket: ticketName.optional(),
  run: z.string().trim().min(1).optional().describe("only one request's: its run_id, or the beginning of it"),
  type: several(z.string().trim().min(1)).describe("only this type, such as test.failed, or this family, such as test"),
  since,
  until: moment.describe("before this time"),
  follow: z.boolean().default(false).describe("keep printing new ones until interrupted"),
});

const pageSize = 2000;

/** A page at a time, so that memory does not grow with the log. */
async function* pagesOf(
  { store, call, door }: Context,
  input: z.output<typeof eventsInput>,
): AsyncGenerator<LoggedEvent[]> {
  const types = input.type.flatMap((each) => each.split(",")).map((each) => each.replace(/\.\*?$/, ""));
  const filter = {
    run: input.run,
    types,
    since: input.since?.(call.now()),
    until: input.until?.(call.now()),
    limit: pageSize,
  };
  for (let after = 0; ; ) {
    const last = store.lastSeq();
    const page = store.events(input.ticket, { ...filter, after });
    yield page;
    const isWhole = page.length < pageSize;
    after = Math.max(page.at(-1)?.seq ?? 0, isWhole ? last : 0);
    if (isWhole && (!input.follow || door.cancelled?.aborted)) return;
    if (isWhole) await sleep(200);
  }
}

export const events = defineOperation({
  name: "events",
  summary: "Print what happened to a ticket, or to all of them, as JSON Lines",
  example: "events T-1 --type evidence --since 2h",
  action: "ticket.read",
  input: eventsInput,
  positional: ["ticket"],
  handle(context, input) {
    // An unknown ticket is an error before anything is printed.
    if (input.ticket !== undefined) context.store.head(input.ticket);
    // The whole log would tell an agent on a shift of tickets that it may not see.
    return {
      pages: pagesOf(context, { ...input, ticket: input.ticket ?? context.call.actor.ticket }),
      follow: input.follow,
    };
  },
  answer: ({ pages, follow }) => ({
    json: {},
    text: "",
    stream: { name: "events", pages, form: follow ? "lines" : undefined },
  }),
});

export const timeline = defineOperation({
  name: "timeline",
  summary: "Tell a ticket's story, with the time that it spent in each status",
  example: "timeline T-1",
  action: "ticket.read",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  handle({ store, call }, input) {
    const ticket = store.load(input.ticket);
    return { ticket, stretches: stretchesOf(store.events(ticket.id), call.now().toISOString()) };
  },
  answer: ({ ticket, stretches }) => ({
    json: {
      ticket: { id: ticket.id, status: ticket.status },
      stretches: stretches.map(({ status, from, ms, events }) => ({ status, from, duration_ms: ms, events })),
      shifts: ticket.shifts.map(shiftJson),
    },
    text: timelineText(ticket, stretches),
  }),
});

export const stats = defineOperation({
  name: "stats",
  summary: "Measure the work on real tickets: labels kept, facts with observed evidence, reversals, speed, corrections",
  example: "stats --since 30d",
  action: "ticket.read",
  input: z.strictObject({ since: since.describe("only tickets captured since: 2026-03-10, or 30d ago") }),
  positional: [],
  handle(context, input) {
    if (context.call.actor.ticket !== undefined) fail({ code: "outside_shift" });
    return { ...context.store.stats(input.since?.(context.call.now()) ?? ""), agents_today: spentToday(context) };
  },
  answer: (found, { settings }) => ({
    json: found,
    text: statsText(found, found.agents_today, settings.policy.agent?.budget.day),
  }),
});

export const operations = [events, timeline, stats];
