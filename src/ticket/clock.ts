/** Minutes ahead of UTC at a moment. */
export type TimeZone = (moment: Date) => number;

/** The current time and the operator's time zone. Rules and rendering use this instead of the system clock. */
export type Clock = Readonly<{ now: string; zone: TimeZone }>;

/** `time` in the operator's time zone, as "2026-03-10T14:05". */
export function wallTime(time: string, zone: TimeZone): string {
  const moment = new Date(time);
  return new Date(moment.getTime() + zone(moment) * 60_000).toISOString().slice(0, 16);
}

/** The operator's date, as YYYY-MM-DD. */
export const today = ({ now, zone }: Clock): string => wallTime(now, zone).slice(0, 10);

/** The moment at which the operator's day began. */
export function startOfDay(clock: Clock): string {
  const midnight = Date.parse(today(clock));
  const offsetAt = (moment: number): number => clock.zone(new Date(moment)) * 60_000;
  // The offset may have changed since midnight, on a day when the clocks do.
  return new Date(midnight - offsetAt(midnight - offsetAt(Date.parse(clock.now)))).toISOString();
}

/** The later of two ISO times. */
export const later = (a: string, b: string): string => (a.localeCompare(b) > 0 ? a : b);

/** The moment in a Slack timestamp, to the second. */
export const timeOfTs = (ts: string): string => new Date(Number.parseInt(ts, 10) * 1000).toISOString();
