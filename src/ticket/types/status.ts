/** The statuses on the way from a capture to a report, in order. */
export const stages = [
  "captured",
  "triaging",
  "investigating",
  "ready_to_change",
  "implementing",
  "verifying",
  "draft_ready",
] as const;

export type Stage = (typeof stages)[number];

export const statuses = [...stages, "closed", "blocked", "needs_owner_decision"] as const;

export type Status = (typeof statuses)[number];
