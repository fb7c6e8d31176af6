import * as z from "zod";
import { fail } from "../errors.ts";
import { composeDraft, draftPreview } from "../render/draft.ts";
import { draftJson } from "../render/ticket-json.ts";
import { currentDraft, refreshDraft, writeDraft } from "../ticket/drafts.ts";
import { printable } from "../ticket/text.ts";
import { type Draft, draftKinds, languages, type Ticket } from "../ticket/ticket.ts";
import { ticketName } from "./inputs.ts";
import { defineOperation } from "./operation.ts";

export type Drafted = Readonly<{ ticket: Ticket; draft: Draft }>;

export const draft = defineOperation({
  name: "draft",
  summary: "Show the reply draft, building it from the ticket if need be, or write your own. Nothing is posted",
  example: 'draft T-1 --text "We are looking into it."',
  action: "ticket.write",
  input: z.strictObject({
    ticket: ticketName,
    text: z.string().optional().describe("your own wording"),
    kind: z
      .enum(draftKinds.filter((kind) => kind !== "report"))
      .optional()
      .describe("build this kind"),
    language: z.enum(languages).optional().describe("build it in this language and not the thread's"),
    rebuild: z.boolean().default(false).describe("build it again, even over wording that someone wrote"),
  }),
  positional: ["ticket"],
  async run({ store, run, redactor }, { ticket: name, text, rebuild, ...asked }): Promise<Drafted> {
    const written = text === undefined ? undefined : (await redactor())(printable(text).trim());
    const ticket = await store.change(name, run, (before, stamp) => {
      const wording = composeDraft(before, asked);
      if (written !== undefined)
        return writeDraft(before, { ...wording, text: written, origin: "written", backing: [] }, stamp);
      const replace = rebuild || asked.kind !== undefined || asked.language !== undefined;
      return (replace ? writeDraft : refreshDraft)(before, wording, stamp);
    });
    return { ticket, draft: currentDraft(ticket) ?? fail({ code: "no_draft", ticket: ticket.id }) };
  },
  answer: (drafted) => ({
    json: { draft: draftJson(drafted.draft) },
    text: draftPreview(drafted.ticket, drafted.draft),
  }),
});
