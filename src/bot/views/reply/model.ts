import type { types } from "@slack/bolt";
import type { Ui } from "../../../render/slack/en.ts";
import { readingFailure } from "../../../ticket/model/failure.ts";
import { wantsModelDraft } from "../../../ticket/model/reply.ts";
import type { Ticket } from "../../../ticket/types/ticket.ts";
import type { ModelState } from "../../handlers/model-work.ts";
import { type Block, button, footnote, warning } from "../blocks.ts";

/** That the model is at work on the ticket, or what failed. */
export function modelBlocks(ui: Ui, ticket: Ticket, model: ModelState | undefined): Block[] {
  if (model?.isWorking) return [footnote(ui.model.working)];
  const [ofReading, ofDraft] = [readingFailure(ticket), wantsModelDraft(ticket) && model?.failure];
  return [
    ...(ofReading ? [warning(ui.model.notRead(ofReading))] : []),
    ...(ofDraft ? [warning(ui.problem({ code: "model_failed", failure: ofDraft }))] : []),
  ];
}

export const sayButtons = (ui: Ui, { id }: Ticket, model: ModelState | undefined): types.Button[] =>
  model === undefined ? [] : [button([ui.model.say, "form", id, "say"])];
