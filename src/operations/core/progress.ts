import type { Context } from "./context.ts";

/** Says how far long work is every two seconds, so quick work says nothing. */
export function progressOf({ door }: Context, noun: string): (done: number, total: number) => void {
  let due = performance.now() + 2000;
  return (done, total) => {
    if (performance.now() < due) return;
    due = performance.now() + 2000;
    door.echo(`${done} of ${total} ${noun}…\n`);
  };
}

/** For the first look at the inbox after an upgrade, or after our people changed. */
export const sortingProgress = (context: Context) => progressOf(context, "tickets sorted for the inbox");
