import { setTimeout as sleep } from "node:timers/promises";
import { fail } from "../../errors.ts";
import { ticketList } from "../../render/cli/ticket-list.ts";
import { count, listed } from "../../render/words.ts";
import { close } from "../../ticket/workflow/closing.ts";
import type { Context } from "../core/context.ts";
import type { Answer } from "../core/operation.ts";
import { sortingProgress } from "../core/progress.ts";

// Each commit waits for the disk, so tickets share one. The batch is small enough not to keep other writers out.
const ticketsPerCommit = 100;
const ticketsShown = 20;

/** Closes an imported archive after asking once. A ticket on which work has begun, or that changes meanwhile, stays open. */
export async function closeImported(context: Context): Promise<Answer> {
  const { store, call, door } = context;
  const filter = { imported: true, status: "captured" } as const;
  const found = await store.inbox.matching(filter, Number.MAX_SAFE_INTEGER, sortingProgress(context));
  if (found.length === 0) return { json: { tickets: [], skipped: [] }, text: "No imported ticket is left to close." };

  const more = found.length > ticketsShown && `And ${count(found.length - ticketsShown, "more ticket")}.`;
  door.echo(`${listed([ticketList(found.slice(0, ticketsShown), false), more], "\n")}\n\n`);
  const question = `Close ${count(found.length, "imported ticket")} as archived, answered or not? It is recorded as yours.`;
  if (!(await door.confirm(question))) fail({ code: "not_confirmed" });

  const closed = new Set<string>();
  for (let at = 0; at < found.length; at += ticketsPerCommit) {
    const ids = await store.transact(call, ({ save, stamp }) =>
      found.slice(at, at + ticketsPerCommit).flatMap(({ id, updatedAt }) => {
        const ticket = store.load(id);
        const isAsShown = ticket.updatedAt === updatedAt && ticket.status === "captured";
        return isAsShown ? save(ticket, close(ticket, { as: "archived" }, stamp)).id : [];
      }),
    );
    for (const id of ids) closed.add(id);
    await sleep(3);
  }
  const skipped = found.map(({ id }) => id).filter((id) => !closed.has(id));
  return {
    json: { tickets: [...closed].map((id) => ({ id, status: "closed" })), skipped },
    text: listed(
      [
        `Closed ${count(closed.size, "ticket")} as archived. A later message brings one back to the inbox.`,
        skipped.length > 0 && `Changed since the list was shown, and left alone: ${skipped.join(", ")}.`,
      ],
      "\n",
    ),
  };
}
