import type { Context } from "../operations/core/context.ts";
import { openWorkplace } from "../operations/work/workplace.ts";
import { lookBrief } from "../render/case/agent-instructions.ts";
import { caseFile } from "../render/case/case-file.ts";
import { wantsLook } from "../ticket/queue/look.ts";
import type { Stop } from "../ticket/types/agent-work.ts";
import { shownToAgent } from "./agent.ts";
import type { Limits } from "./limits.ts";
import { faultIn, runLimited } from "./limits.ts";
import { draftOfShift } from "./stops.ts";

/** The first look: one shift in which an agent reads the repositories and drafts the reply, on a ticket at any status. */
export async function look(
  context: Context,
  name: string,
  command: string,
  grace: number,
  limits: Limits,
): Promise<Stop> {
  const { store } = context;
  const workplace = await openWorkplace(context, name, []);
  const { ticket, surroundings } = await shownToAgent(context, name);
  const file = caseFile(ticket, { ...surroundings, isReadOnly: true });
  let latest = { seq: store.lastSeq(name), ticket };
  let draftedAt = Number.POSITIVE_INFINITY;
  return runLimited(context, name, limits, {
    ...{ role: "reader", command, folder: workplace.folder, caseFile: file },
    prompt: lookBrief({ ticket: name, caseFile: file, workplace }),
    mustStop() {
      const seq = store.lastSeq(name);
      if (seq !== latest.seq) {
        latest = { seq, ticket: store.load(name) };
        if (draftOfShift(latest.ticket)) draftedAt = performance.now();
      }
      if (!wantsLook(latest.ticket)) return "overtaken";
      return performance.now() - draftedAt >= grace * 1000 ? "drafted" : undefined;
    },
    stopOf(after, exit) {
      if (draftOfShift(after)) return "drafted";
      return wantsLook(after) ? (faultIn(exit) ?? "agent_exited") : "overtaken";
    },
  });
}
