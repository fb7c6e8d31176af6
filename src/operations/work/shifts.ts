import { finishInstructions, instruct } from "../../ticket/queue/job.ts";
import type { Stop } from "../../ticket/types/agent-work.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { beginShift, endShift } from "../../ticket/workflow/shifts.ts";
import type { Context } from "../core/context.ts";

// For `work`, which has been authorised to start an agent and holds the ticket's lock.

export const recordShiftStart = (
  { store, call }: Context,
  name: string,
  shift: Parameters<typeof beginShift>[1],
): Promise<Ticket> => store.change(name, call, (ticket, stamp) => beginShift(ticket, shift, stamp));

export const recordShiftEnd = (
  { store, call }: Context,
  name: string,
  id: string,
  handover: Parameters<typeof endShift>[2],
): Promise<Ticket> => store.change(name, call, (ticket, stamp) => endShift(ticket, id, handover, stamp));

export const recordInstruction = (
  { store, call }: Context,
  name: string,
  instruction: string | undefined,
): Promise<Ticket> => store.change(name, call, (ticket) => instruct(ticket, instruction));

export const recordInstructionsDone = (
  { store, call }: Context,
  name: string,
  given: readonly string[],
  stop: Stop,
): Promise<Ticket> =>
  store.change(name, call, (ticket, stamp) =>
    finishInstructions(ticket, { given, stop, began: call.startedAt.toISOString() }, stamp),
  );
