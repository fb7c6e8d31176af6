import type { Ui } from "../../render/slack/en.ts";
import { type ShownWorker, workerText } from "../../render/team/workers.ts";
import type { Clock } from "../../ticket/clock.ts";
import { isOnline } from "../../ticket/team/workers.ts";
import { type Block, footnote, section, words } from "./blocks.ts";

/** Home holds 100 blocks, and the inbox takes up to half. */
const mostShown = 40;

/** For Home on a hub. */
export function workerBlocks(ui: Ui, workers: readonly ShownWorker[], clock: Clock): Block[] {
  const say = ui.queue.workers;
  const rows = workers
    .filter(({ revokedAt }) => revokedAt === null)
    .map((worker) => {
      const light = isOnline(worker, clock.now) ? ":large_green_circle:" : ":white_circle:";
      return footnote(`${light} *${words(worker.name, 40)}* ${words(workerText(worker, clock, ui), 800)}`);
    });
  return [
    section(`*${say.title}* (${rows.length})`),
    ...(rows.length > 0 ? rows.slice(0, mostShown) : [footnote(say.none)]),
  ];
}
