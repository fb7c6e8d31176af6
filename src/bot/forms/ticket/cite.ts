import { tellingLine } from "../../../intake/telling-line.ts";
import { performOn } from "../../../operations/core/operation.ts";
import { evidenceAdd, ownerSaid } from "../../../operations/ledger/evidence.ts";
import { clientSaid } from "../../../operations/reply/finish.ts";
import { isOwnersReply } from "../../../ticket/claims/owner-decisions.ts";
import { messageOf } from "../../../ticket/lookup.ts";
import { currentVerification } from "../../../ticket/proof/current-verification.ts";
import { isClientsReply } from "../../../ticket/proof/verification.ts";
import { shorten } from "../../../ticket/text.ts";
import { section, words } from "../../views/blocks.ts";
import { claimOptions, confirmable, otherTickets, pickedOrWritten, pickOrWrite } from "../choices.ts";
import type { Form, Opened } from "../form.ts";
import { withInput } from "./evidence.ts";

/** A message of the ticket's own thread. `about` is its ts. */
export const cite: Form = {
  title: (ui) => ui.form.cite.title,
  intro({ ticket, about }) {
    const { author, text } = messageOf(ticket, about);
    return [section(`*${ticket.id}*\n>*${words(author, 40)}:* ${words(text, 600)}`)];
  },
  fields({ context, ui, ticket, about }) {
    const say = ui.form.cite;
    const { evidence, owner, client } = say.citations;
    const message = messageOf(ticket, about);
    const byOwner = isOwnersReply(ticket, message, context.settings.policy.owners);
    const byClient = isClientsReply(ticket, message) && currentVerification(ticket) !== undefined;
    return [
      {
        name: "as",
        label: say.as,
        hint: say.hint,
        options: { evidence, ...(byOwner && { owner }), ...(byClient && { client }) },
        initial: byOwner && ticket.status === "needs_owner_decision" ? "owner" : "evidence",
      },
      {
        name: "claim",
        label: ui.form.confirms,
        options: claimOptions(ui, confirmable(ticket)),
        optional: true,
        usedIf: ["as", "evidence", "owner"],
      },
    ];
  },
  submit({ context, ticket: { id: ticket }, about: message, values: { as, claim } }) {
    if (as === "owner") return performOn(ownerSaid, context, { ticket, message, decision: claim });
    return as === "client"
      ? performOn(clientSaid, context, { ticket, message })
      : performOn(evidenceAdd, context, { ticket, message, confirms: claim });
  },
};

function citedText({ context, about }: Opened): { text: string; link: string } {
  const [artifact = "", link = ""] = about.split(" ");
  return { text: context.store.artifacts.read(artifact) ?? "", link };
}

/** A message from anywhere else, kept whole under the operator's own account of it. `about` is its artifact and its link. */
export const citeElsewhere: Form = {
  title: (ui) => ui.form.cite.title,
  async fields(opened) {
    const { ui, ticket } = opened;
    const { text, link } = citedText(opened);
    const gist = text.length <= 240 ? text : shorten(tellingLine(text, true), 240);
    const options = { [ticket.id]: `${ticket.id} ${ticket.title}`, ...(await otherTickets(opened)) };
    return [
      ...pickOrWrite(
        ui,
        { name: "ticket", label: ui.form.cite.ticket, options, initial: ticket.id },
        { label: ui.form.otherTicket },
      ),
      { name: "text", label: ui.form.seen, hint: ui.form.cite.keptWhole, initial: `${gist} (${link})`, long: true },
    ];
  },
  submit(filled) {
    const { context, values } = filled;
    const { text } = citedText(filled);
    const cited = { ticket: pickedOrWritten(values, "ticket"), text: values.text, file: text === "" ? undefined : "-" };
    return performOn(evidenceAdd, withInput(context, text), cited);
  },
};
