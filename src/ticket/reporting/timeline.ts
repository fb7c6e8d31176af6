import type { LoggedEvent } from "../change.ts";
import type { Status } from "../types/status.ts";

/** A period spent in one status, with its events. `ms` is null for the last period of a closed ticket. */
export type Stretch = Readonly<{ status: Status; from: string; ms: number | null; events: readonly LoggedEvent[] }>;

export function stretchesOf(events: readonly LoggedEvent[], now: string): Stretch[] {
  const starts = events.flatMap(({ type }, at) => (at === 0 || type === "status.changed" ? at : []));
  return starts.map((start, at) => {
    const during = events.slice(start, starts[at + 1]);
    const { time: from = now, type, stage } = during[0] ?? {};
    const status = (type === "status.changed" && stage) || "captured";
    const until = events[start + during.length]?.time ?? (status === "closed" ? undefined : now);
    return { status, from, ms: until === undefined ? null : Date.parse(until) - Date.parse(from), events: during };
  });
}
