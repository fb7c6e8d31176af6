import type { Shift, Usage } from "../types/agent-work.ts";

const measures = ["usd", "tokens", "shifts"] as const;
export type Spending = Readonly<Record<(typeof measures)[number], number>>;

/** The most that one ticket may use in all, and the most that all tickets may use in a day. */
export type Budget = Readonly<Record<"ticket" | "day", Spending>>;

export const tokensIn = (usage: Usage | undefined): number => (usage ? usage.inputTokens + usage.outputTokens : 0);

export const spendingOf = (shifts: readonly Shift[]): Spending => ({
  usd: shifts.reduce((sum, { ended }) => sum + (ended?.usage?.usd ?? 0), 0),
  tokens: shifts.reduce((sum, { ended }) => sum + tokensIn(ended?.usage), 0),
  shifts: shifts.length,
});

export const leftOf = (limit: Spending, spent: Spending): Spending => ({
  usd: limit.usd - spent.usd,
  tokens: limit.tokens - spent.tokens,
  shifts: limit.shifts - spent.shifts,
});

export const isUsedUp = (left: Spending): boolean => measures.some((measure) => left[measure] <= 0);

/** Which budget has run out, if either has. `left` is what remained before the running shift, which has used `usage`. */
export function overBudget(left: Budget, usage?: Usage): "ticket_budget" | "day_budget" | undefined {
  const running = { usd: usage?.usd ?? 0, tokens: tokensIn(usage), shifts: 0 };
  if (isUsedUp(leftOf(left.ticket, running))) return "ticket_budget";
  return isUsedUp(leftOf(left.day, running)) ? "day_budget" : undefined;
}
