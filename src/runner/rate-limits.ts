// Whether a limit has stopped an agent, by its own report. What it or a test has printed never counts.

/** `resetsAt` is when it is lifted, if the agent said. */
export type Limit = Readonly<{ resetsAt?: string | undefined }>;

/** Codex gives a failed turn no code, nor does Claude Code for a plan that is used up. These are their own messages. */
const limitMessage = new RegExp(
  [
    String.raw`You.ve (?:hit|reached) your .{0,40}limit|You.re out of (?:extra )?usage|\b(?:usage|rate) limit\b`,
    String.raw`model is at capacity|experiencing high demand|\b429 Too Many Requests|last status: 429`,
  ].join("|"),
  "i",
);

const unitMs = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };

/** Codex ends its message with "Try again at 3:45 PM", with a date if it is not today, or "in 2 hours 5 minutes". */
function resetIn(message: string, now: Date): string | undefined {
  const [, word, when = ""] = /try again (at|in) (.+)/i.exec(message) ?? [];
  const lengths = [...when.matchAll(/([\d.]+) ?([dhms])(?!s\b)/g)].map(
    ([, number, unit]) => Number(number) * unitMs[unit as keyof typeof unitMs],
  );
  const moment = when.replace(/(?<=\d)(?:st|nd|rd|th)\b|\.$/g, "");
  const time =
    word === "in"
      ? now.getTime() + lengths.reduce((sum, each) => sum + each, 0)
      : Date.parse(/^\d+:/.test(moment) ? `${now.toDateString()} ${moment}` : moment);
  // The time is given to the minute.
  return word !== undefined && time > now.getTime() ? (new Date(time + unitMs.m).toJSON() ?? undefined) : undefined;
}

/** The limit that an agent's message of its own failure names, if any. */
export const limitIn = (message: string, now = new Date()): Limit | undefined =>
  limitMessage.test(message) ? { resetsAt: resetIn(message, now) } : undefined;
