import type { Operation } from "./operation.ts";

type Loader = () => Promise<Readonly<{ operations: readonly Operation[] }>>;

/**
 * Every operation that a command line offers, by task. Sending is not among them: only Slack can ask for it.
 * They load on demand, because building all their schemas would be a tenth of a short command's time.
 */
export const catalogue: Readonly<Record<string, readonly Loader[]>> = {
  "Find and read tickets": [
    () => import("../read/list.ts"),
    () => import("../read/search.ts"),
    () => import("../read/inbox.ts"),
    () => import("../read/show.ts"),
    () => import("../read/image.ts"),
    () => import("../capture/capture.ts"),
  ],
  "Tell facts from claims": [
    () => import("../ledger/claims.ts"),
    () => import("../ledger/evidence.ts"),
    () => import("../ledger/record.ts"),
  ],
  "Investigate and prove": [
    () => import("../work/status.ts"),
    () => import("../work/start.ts"),
    () => import("../proof/runs.ts"),
    () => import("../proof/verify.ts"),
  ],
  "Reply and finish": [
    () => import("../reply/draft.ts"),
    () => import("../answer/answer.ts"),
    () => import("../reply/finish.ts"),
    () => import("../work/export.ts"),
    () => import("../github/commands.ts"),
  ],
  Organise: [() => import("../ledger/organise.ts")],
  "Look back": [() => import("../read/history.ts")],
  "Look after the data": [
    () => import("../admin/backup.ts"),
    () => import("../admin/prune.ts"),
    () => import("../admin/redact.ts"),
    () => import("../admin/erase.ts"),
  ],
  "Hand to an agent": [() => import("../queue/hand-over.ts"), () => import("../admin/policy.ts")],
};

export const operationsIn = async (
  loaders: readonly Loader[] = Object.values(catalogue).flat(),
): Promise<Operation[]> => (await Promise.all(loaders.map((load) => load()))).flatMap(({ operations }) => operations);

/** The operation of this name, or those under it, as `claim add` is under `claim`. It loads no further than it must. */
export async function operationsNamed(word: string | undefined): Promise<Operation[]> {
  for (const load of Object.values(catalogue).flat()) {
    const found = (await load()).operations.filter(({ name }) => name.split(" ")[0] === word);
    if (found.length > 0) return found;
  }
  return [];
}
