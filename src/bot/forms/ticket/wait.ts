import { clockOf } from "../../../operations/core/context.ts";
import { performOn } from "../../../operations/core/operation.ts";
import { set } from "../../../operations/ledger/organise.ts";
import { move } from "../../../operations/work/status.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import { openGaps } from "../../../ticket/workflow/status.ts";
import { needBlocks } from "../../views/reply/draft.ts";
import type { Field } from "../fields.ts";
import type { Form, Opened } from "../form.ts";

const questionOn = ({ hold }: Ticket) => (hold?.status === "needs_owner_decision" ? hold : undefined);

/** To wait for an owner with a new question, or for another owner, is to ask them. */
export const wait: Form = {
  title: (ui) => ui.form.wait.title,
  gaps: openGaps,
  intro: ({ context, ui, ticket }) => needBlocks(ui, ticket, clockOf(context)),
  async fields(opened) {
    const { context, ui, ticket } = opened;
    const say = ui.form.wait;
    const [asked, choice] = [questionOn(ticket), await ownerChoice(opened)];
    const forOwner = { optional: true, usedIf: ["waitingOn", "owner"] } as const;
    const initial = ticket.waitingOn === null || ticket.waitingOn === "us" ? asked && "owner" : ticket.waitingOn;
    return [
      {
        name: "waitingOn",
        label: say.who,
        hint: say.hint(context.settings.policy.followUpDays),
        options: say.parties,
        initial,
      },
      { name: "question", label: say.question, long: true, initial: asked?.question, ...forOwner },
      {
        name: "owner",
        label: say.owner,
        hint: say.ownerHint,
        ...choice,
        initial: asked?.owner ?? choice.initial,
        ...forOwner,
      },
    ];
  },
  submit({ context, ticket, values: { waitingOn, question, owner } }) {
    const asked = questionOn(ticket);
    const isAsking =
      waitingOn === "owner" && question !== undefined && (question !== asked?.question || owner !== asked.owner);
    return isAsking
      ? performOn(move, context, { ticket: ticket.id, status: "needs_owner_decision", reason: question, owner })
      : performOn(set, context, { ticket: ticket.id, waitingOn });
  },
};

/** The policy's owners by name. Where it lists none, anyone in the workspace may be asked. */
async function ownerChoice({ context, slack }: Opened): Promise<Pick<Field, "person" | "options" | "initial">> {
  const { owners } = context.settings.policy;
  if (owners.length === 0) return { person: true };
  const names = await slack.users.names(owners);
  const options = Object.fromEntries(owners.map((id) => [id, names.get(id) ?? id]));
  return { options, initial: owners.length === 1 ? owners[0] : undefined };
}
