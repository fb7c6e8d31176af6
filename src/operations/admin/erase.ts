import * as z from "zod";
import { fail } from "../../errors.ts";
import { threadKey } from "../../ticket/thread/identity.ts";
import { ticketName } from "../core/inputs.ts";
import { defineOperation } from "../core/operation.ts";
import { removeSent } from "../team/packs.ts";
import { copiesLines, eraseTicket, filesOf, finishRemoval } from "./removal.ts";

export const erase = defineOperation({
  name: "erase",
  summary:
    "Remove everything that a ticket holds, for good. Its id and its events, without their text, remain. A person only",
  example: "erase T-1",
  action: "ticket.erase",
  input: z.strictObject({ ticket: ticketName }),
  positional: ["ticket"],
  async handle(context, input) {
    const { store, call } = context;
    const before = store.load(input.ticket);
    const others = await store.transact(call, (transaction) => {
      if (before.erased === null) {
        if (transaction.load(before.id).sends.some(({ state }) => state === "sending"))
          fail({ code: "send_in_progress", ticket: before.id });
        eraseTicket(transaction, before.id);
      }
      return transaction
        .onRoot(before.rootTs)
        .filter((head) => head.erased === null && threadKey(head) === threadKey(before));
    });
    await removeSent(context, before);
    const copies = await finishRemoval(context, [before.id], filesOf(before));
    return {
      copies,
      id: before.id,
      others: others.map(({ id }) => id),
      worktrees: before.worktrees.map(({ path, worker }) => (worker === null ? path : `${path} on ${worker}`)),
    };
  },
  answer: ({ id, others, worktrees, copies }) => ({
    json: { ticket: { id, status: "closed" }, same_thread: others, worktrees, copies },
    text: [
      `${id} is erased.`,
      ...(others.length > 0
        ? [`Next: ${others.join(", ")} holds the same thread. Erase it too, if the thread must go.`]
        : []),
      ...worktrees.map((path) => `Its worktree was left as it is: ${path}`),
      ...copiesLines(copies),
    ].join("\n"),
  }),
});

export const operations = [erase];
