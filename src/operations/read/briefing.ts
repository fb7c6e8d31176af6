import { caseFile } from "../../render/case/case-file.ts";
import type { Shift } from "../../ticket/types/agent-work.ts";
import type { Context } from "../core/context.ts";
import { perform } from "../core/operation.ts";
import type { Briefing } from "../core/work-context.ts";
import { asAgent } from "../work/repositories.ts";
import { imageContent } from "./image.ts";
import { show } from "./show.ts";

/** The ticket as an agent is given it, with only those other tickets around it that the agent may see. */
export async function briefingFor(context: Context, id: string, role: Shift["role"]): Promise<Briefing> {
  const actor = { ...context.call.actor, role: "agent", ticket: id } as const;
  const { ticket, surroundings } = await perform(show, asAgent(context, context.store.load(id), actor), { ticket: id });
  // A verifier sees the ledger, and nothing that the first agent said about its own work.
  const shown = role === "verifier" ? { ...ticket, shifts: [] } : ticket;
  return {
    caseFile: caseFile(shown, { ...surroundings, isReadOnly: role === "reader" }),
    images: surroundings.images.map((image) => ({ ...image, content: imageContent(context, image) })),
  };
}
