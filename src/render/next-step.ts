import { currentDraft } from "../ticket/drafts.ts";
import { unknownSend } from "../ticket/sends.ts";
import type { Ticket } from "../ticket/ticket.ts";

export function nextStep(ticket: Ticket): string {
  const { id } = ticket;
  if (unknownSend(ticket)) return `A reply may or may not have been posted. Settle it in \`/ticket status ${id}\`.`;
  const draft = currentDraft(ticket);
  const reply = draft && ticket.live ? ` ${draft.id} waits for \`/ticket send ${id}\`.` : "";
  return `Nothing is confirmed yet: try to reproduce the report.${reply}`;
}
