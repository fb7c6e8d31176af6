import type { Spending } from "../../ticket/queue/budget.ts";
import type { Metrics, Stats } from "../../ticket/reporting/metrics.ts";
import { count, dollars, duration, listed } from "../words.ts";
import { columns } from "./columns.ts";

const percent = (value: number): string => `${Math.round(value * 100)}%`;
const plain = (value: number): string => String(Math.round(value * 100) / 100);

export const metricWords: Record<keyof Metrics, Readonly<{ name: string; format(value: number): string }>> = {
  classification_accuracy: { name: "Classification accuracy", format: percent },
  findings_backed: { name: "Findings backed by evidence", format: percent },
  false_positives: { name: "False positives", format: plain },
  first_evidence_ms: { name: "Time to first evidence", format: duration },
  human_corrections: { name: "Human corrections", format: plain },
};

export const metricNames = Object.keys(metricWords) as (keyof Metrics)[];

export function metricText(metrics: Metrics, name: keyof Metrics): string {
  const value = metrics[name];
  return value === null ? "-" : metricWords[name].format(value);
}

const onRealTickets: Record<keyof Metrics, string> = {
  classification_accuracy: "of the thread's claims on worked tickets kept their label; an upper bound",
  findings_backed: "of facts rest on evidence that Threadcase observed itself",
  false_positives: "facts were later withdrawn, rejected or refuted",
  first_evidence_ms: "from the capture, as a median",
  human_corrections: "new labels, withdrawals, rejections, reopenings and reworded drafts by a person",
};

/** "3 shifts, $1.20, 45,000 tokens". What is nothing or has no limit is left out. */
export function spendingText({ shifts, usd, tokens }: Spending): string {
  const counts = (amount: number): boolean => amount > 0 && Number.isFinite(amount);
  return listed([
    counts(shifts) && count(shifts, "shift"),
    counts(usd) && dollars(usd),
    counts(tokens) && count(tokens, "token"),
  ]);
}

function agentsText({ agents }: Stats, today: Spending, limit: Spending | undefined): string {
  const unpriced = agents.unpriced > 0 ? ` ${count(agents.unpriced, "shift")} reported no cost.` : "";
  const allowed = limit && spendingText(limit);
  return `Agents used ${spendingText(agents)}.${unpriced}\nToday: ${spendingText(today) || "nothing"}.${allowed ? ` The day's budget: ${allowed}.` : ""}`;
}

export function statsText(stats: Stats, today: Spending, dayLimit: Spending | undefined): string {
  const { tickets, worked, statuses, metrics, agents } = stats;
  const spread = Object.entries(statuses).map(([status, number]) => `${number} ${status}`);
  return [
    `${count(tickets, "ticket")}, ${worked} worked${tickets > 0 ? `: ${spread.join(", ")}` : ""}`,
    columns(metricNames.map((name) => [metricWords[name].name, metricText(metrics, name), onRealTickets[name]])),
    ...(agents.shifts > 0 ? [agentsText(stats, today, dayLimit)] : []),
  ].join("\n\n");
}
