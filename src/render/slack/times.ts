import { type Clock, today, wallTime } from "../../ticket/clock.ts";
import type { ConversationWords } from "./en-conversation.ts";

/** "9 Mar 14:05" on the operator's clock, with the year unless it is this one. */
export function timeOnClock({ time: say }: Pick<ConversationWords, "time">, time: string, clock: Clock): string {
  const [year = "", month, day, hour] = wallTime(time, clock.zone).split(/[-T]/);
  const date = `${Number(day)} ${say.months[Number(month) - 1]}`;
  return today(clock).startsWith(year) ? `${date} ${hour}` : `${date} ${year} ${hour}`;
}

/** How long ago, in the largest unit that is still telling: "40 minutes", "30 hours", "3 days". */
export function timeSince({ time: say }: Pick<ConversationWords, "time">, time: string, { now }: Clock): string {
  const minutes = Math.floor((Date.parse(now) - Date.parse(time)) / 60_000);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return say.moment;
  if (hours < 1) return say.minutes(minutes);
  return hours < 48 ? say.hours(hours) : say.days(Math.floor(hours / 24));
}
