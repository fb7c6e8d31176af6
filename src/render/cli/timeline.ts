import type { LoggedEvent } from "../../ticket/change.ts";
import { spendingOf } from "../../ticket/queue/budget.ts";
import type { Stretch } from "../../ticket/reporting/timeline.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { commandLine } from "../ledger/evidence.ts";
import { code, inert } from "../markdown.ts";
import { count, dollars, duration, grouped, listed, moment } from "../words.ts";
import { columns } from "./columns.ts";
import { spendingText } from "./stats.ts";

/** The text or command of the claim or evidence that an event is about, so that the reader need not look up its id. */
function aboutSubject({ claims, evidence }: Ticket, { subject }: LoggedEvent): string | undefined {
  const claim = claims.find(({ id }) => id === subject);
  const { origin, summary } = evidence.find(({ id }) => id === subject) ?? {};
  const words = claim?.text ?? summary;
  return origin?.type === "run" ? code(commandLine(origin), 70) : words && `"${inert(words, 70)}"`;
}

/** One line for a group of events with the same type and run. A capture can log hundreds, so they show as a count. */
function eventLine(ticket: Ticket, group: readonly [LoggedEvent, ...LoggedEvent[]]): string[] {
  const [event] = group;
  const { seq, time, actor, type, subject, result, evidence_refs } = event;
  const evidence = evidence_refs.filter((id) => id !== subject);
  const what =
    group.length > 1
      ? `× ${group.length}`
      : listed(
          [
            type !== "thread.captured" && subject !== ticket.id && subject,
            result !== "ok" && result,
            evidence.length > 0 && `on ${evidence.join("+")}`,
            aboutSubject(ticket, event),
          ],
          " ",
        );
  return [`  #${seq}`, time.slice(11, 19), actor, `${type} ${what}`];
}

function eventRows(ticket: Ticket, events: readonly LoggedEvent[]): string[][] {
  const groups: [LoggedEvent, ...LoggedEvent[]][] = [];
  for (const [at, event] of events.entries()) {
    const { type, run_id } = event;
    // Skip what is shown elsewhere: a status change is in the heading, and a run's evidence is in its `test.*` event.
    if (type === "status.changed" || (type === "evidence.added" && events[at + 1]?.type.startsWith("test."))) continue;
    const same =
      /^(?:claim\.extracted|message\.)/.test(type) &&
      groups.find(([first]) => first.type === type && first.run_id === run_id);
    if (same) same.push(event);
    else groups.push([event]);
  }
  return groups.map((group) => eventLine(ticket, group));
}

/** Each shift with what it used, as far as its agent reported that. */
function shiftLines({ shifts }: Ticket): string[] {
  const rows = shifts.map(({ id, role, began, ended }) => {
    const { usd = null, inputTokens = 0, outputTokens = 0 } = ended?.usage ?? {};
    return [
      `  ${id} ${role}`,
      ended ? duration(Date.parse(ended.time) - Date.parse(began.time)) : "-",
      ended?.stop ?? "not ended",
      usd === null ? "no cost reported" : dollars(usd),
      ended?.usage ? `${grouped(inputTokens)} tokens in, ${grouped(outputTokens)} out` : "",
    ];
  });
  return rows.length === 0 ? [] : ["", `Agents used ${spendingText(spendingOf(shifts))}:`, columns(rows)];
}

export function timelineText(ticket: Ticket, stretches: readonly Stretch[]): string {
  const totals = new Map<string, number>();
  for (const { status, ms } of stretches) if (ms) totals.set(status, (totals.get(status) ?? 0) + ms);
  const story = stretches.flatMap(({ status, from, ms, events }) => {
    const length = ms === null ? undefined : ms === 0 ? "passed through" : duration(ms);
    const lines = eventRows(ticket, events);
    return [
      listed([status, moment(from), `by ${events[0]?.actor}`, length], " · "),
      ...(lines.length > 0 ? [columns(lines)] : []),
    ];
  });
  return [
    `${ticket.id} "${inert(ticket.title, 120)}", ${count(stretches.flatMap(({ events }) => events).length, "event")}`,
    "",
    ...story,
    "",
    "Time in each status:",
    columns([...totals].map(([status, ms]) => [`  ${status}`, duration(ms)])),
    ...shiftLines(ticket),
  ].join("\n");
}
