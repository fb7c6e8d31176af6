import type { Clock } from "../../ticket/clock.ts";
import { folderOf, isHeard, isOnline, nameAtOrigin, type Repository, type Worker } from "../../ticket/team/workers.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import { type QueueWords, queueInEnglish } from "../slack/card/en-queue.ts";
import { type ConversationWords, conversationInEnglish } from "../slack/en-conversation.ts";
import { timeSince } from "../slack/times.ts";
import { listed } from "../words.ts";

/** `busy` is how many tickets it holds. */
export type ShownWorker = Worker & Readonly<{ busy: number }>;

type Words = Pick<ConversationWords, "time"> & QueueWords;

const inEnglish: Words = { ...conversationInEnglish("threadcase"), ...queueInEnglish("threadcase") };

/** A folder's name comes from a worker, so only what such names usually hold is shown. It then needs no escaping. */
export const folderText = (path: string): string =>
  shorten(oneLine(folderOf(path)).replace(/[^\p{L}\p{N} ._-]/gu, "?"), 60);

/** With its name at its origin where that differs, since a route may use either. */
function repositoryText(repository: Repository): string {
  const [folder, atOrigin] = [folderText(repository.path), folderText(nameAtOrigin(repository))];
  return repository.origin === null || atOrigin === folder.toLowerCase() ? folder : `${folder} (${atOrigin})`;
}

const mostNamed = 10;

/** Whether it is there, and what it has. Home, `doctor` and `worker list` all say this. */
export function workerText(worker: ShownWorker, clock: Clock, words: Words = inEnglish): string {
  const { seenAt, revokedAt, busy, atOnce, repositories } = worker;
  const say = words.queue.workers;
  if (revokedAt !== null) return say.revoked;
  if (seenAt === null) return say.neverSeen;
  const names = repositories.slice(0, mostNamed).map(repositoryText);
  return listed(
    [
      isOnline(worker, clock.now)
        ? say.online(busy, atOnce)
        : isHeard(worker, clock.now)
          ? say.withoutRedis
          : say.offline,
      say.seen(timeSince(words, seenAt, clock)),
      say.has(listed([...names, repositories.length > mostNamed && "…"])),
    ],
    " · ",
  );
}

export const workerJson = (worker: ShownWorker, { now }: Clock): object => ({
  name: worker.name,
  state: worker.revokedAt === null ? (isOnline(worker, now) ? "online" : "offline") : "revoked",
  seen_at: worker.seenAt,
  at_once: worker.atOnce,
  busy: worker.busy,
  repositories: worker.repositories.map(({ path }) => folderOf(path)),
});
