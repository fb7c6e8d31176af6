import type { Ui } from "../../../render/slack/en.ts";
import type { PrivateMessage } from "../../../slack-api/replies/message.ts";
import { reportable } from "../../../ticket/proof/current-verification.ts";
import type { Closure, Ticket } from "../../../ticket/types/ticket.ts";
import { workGaps } from "../../../ticket/workflow/status.ts";
import { actions, type Block, button, type Control, header, section, warning } from "../blocks.ts";
import { formControl } from "./form-controls.ts";

const row = (text: string, control: Control): Block => ({ ...section(text), accessory: button(control) });

/** The one way to finish a ticket: say how it ended. */
export function finishPage(ui: Ui, ticket: Ticket): PrivateMessage {
  const { id } = ticket;
  const { closeNow, recordFirst, when } = ui.finish;
  const outcome = reportable(ticket)?.outcome;
  const closeAs = (as: Closure["as"]): Control => [ui.ending[as], "close", id, as, ticket.threadVersion];
  const findings = (["causeFound", "phoneFix", "notReproduced"] as const).map((name) =>
    row(when[name], formControl(ui, ticket, name)),
  );
  return {
    text: id,
    blocks: [
      header(`${id} ${ticket.title}`),
      section(closeNow),
      ...(outcome ? [row(when.verified, closeAs(outcome))] : []),
      row(when.answered, closeAs("answered")),
      row(when.solved, formControl(ui, ticket, outcome ? "clientSaid" : "solved")),
      row(when.duplicate, formControl(ui, ticket, "duplicate")),
      ...(["no_response", "self_resolved", "wont_fix"] as const).map((as) => row(when[as], closeAs(as))),
      ...(workGaps(ticket).length === 0 ? [section(recordFirst), ...findings] : []),
      actions(button([ui.back, "status", id])),
    ],
  };
}

/** Reopening takes the proof away, so the person is asked first, and is offered the undo that keeps it. */
export function reopenWarning(ui: Ui, { id, title }: Ticket, proof: string): PrivateMessage {
  const controls: Control[] = [
    [ui.card.reopen, "reopen", id, proof],
    [ui.step.undoClose, "undo", id],
    [ui.back, "status", id],
  ];
  return {
    text: id,
    blocks: [header(`${id} ${title}`), warning(ui.finish.losesProof), actions(...controls.map(button))],
  };
}
