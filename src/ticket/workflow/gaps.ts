import { fail } from "../../errors.ts";
import type { Gap, GapCode } from "../../refusal-codes.ts";
import type { Ticket } from "../types/ticket.ts";

export type { Gap, GapCode };

export const gap = (code: GapCode, about = ""): Gap => ({ code, about });

/** Returns `[gap]` if `missing` is true and `[]` otherwise, for spreading into a list of gaps. */
export const gapIf = (missing: boolean, code: GapCode, about = ""): Gap[] => (missing ? [gap(code, about)] : []);

export function refuse({ id }: Ticket, gaps: readonly Gap[]): never {
  return fail({ code: "gate_unmet", ticket: id, gaps });
}

export function demand(ticket: Ticket, gaps: readonly Gap[]): void {
  if (gaps.length > 0) refuse(ticket, gaps);
}
