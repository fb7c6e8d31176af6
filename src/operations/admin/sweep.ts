// Tickets from an older release or from a backup may hold what must go: secrets that today's rules know, and whatever
// was redacted or erased since. The sweep removes it before anything else is done with them.

import type { Context } from "../core/context.ts";
import { progressOf } from "../core/progress.ts";
import { cleanTicket, eraseTicket, filesOf, ticketsNamed, wouldChange } from "./removal.ts";

/** If it is interrupted, the next command starts it again. */
export async function sweep(context: Context): Promise<void> {
  const { store, call, door } = context;
  const { maintenance } = store;
  const removals = maintenance.removals();
  await maintenance.ban(removals.banned);
  const [erased, cleaned, files]: [string[], string[], string[]] = [[], [], []];
  const ids = store.ids();
  const progress = progressOf(context, "tickets checked for secrets");
  for (const [at, id] of ids.entries()) {
    progress(at, ids.length);
    const ticket = store.load(id);
    if (ticket.erased !== null) continue;
    const thread = ticket.rootTs;
    const cleaning = {
      text: await context.redactor({ thread }),
      reply: await context.redactor({ thread, keepContacts: true }),
    };
    const wasErased = removals.erased.some((each) => each.id === id && each.rootTs === thread);
    if (!wasErased && !wouldChange(context, ticket, cleaning)) continue;
    maintenance.sweep.set("found");
    if (wasErased) await store.transact(call, (transaction) => eraseTicket(transaction, id));
    if (wasErased) store.packs.remove(id);
    files.push(...(wasErased ? filesOf(ticket) : await cleanTicket(context, id, cleaning)));
    (wasErased ? erased : cleaned).push(id);
  }
  const undone = maintenance.sweep.hasFound && (await maintenance.removeLeftovers(ids, files));
  if (!undone) maintenance.sweep.clear();
  if (erased.length > 0) door.echo(`Erased again, as before the restore: ${ticketsNamed(erased)}.\n`);
  if (cleaned.length > 0)
    door.echo(
      `Secrets and redacted values were removed from ${ticketsNamed(cleaned)}. Replace those secrets: ` +
        "they may still be in Slack and in backups.\n",
    );
}
