export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;

const months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** "10 Mar 2026". Always UTC, so that a hand-off reads the same on every machine. */
export function day(time: string): string {
  const date = new Date(time);
  return `${date.getUTCDate()} ${months[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

export const moment = (time: string): string => `${day(time)} ${time.slice(11, 16)} UTC`;

export const timeOfTs = (ts: string): string => new Date(Number.parseInt(ts, 10) * 1000).toISOString();

/** The parts that apply, with a separator between them. */
export const listed = (parts: readonly (string | false | null | undefined)[], separator = ", "): string =>
  parts.filter(Boolean).join(separator);

export const lastPart = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;
