import { openWorkplace } from "../operations/work/workplace.ts";
import { lookBrief } from "../render/case/agent-instructions.ts";
import { wantsLook } from "../ticket/queue/look.ts";
import type { Stop } from "../ticket/types/agent-work.ts";
import type { Supervising } from "./agent.ts";
import type { Limits } from "./limits.ts";
import { faultIn, runLimited } from "./limits.ts";
import { draftOfShift } from "./stops.ts";

/** The first look: one shift in which an agent reads the repositories and drafts the reply, on a ticket at any status. */
export async function look(
  context: Supervising,
  name: string,
  command: string,
  grace: number,
  limits: Limits,
): Promise<Stop> {
  const { ledger } = context;
  const workplace = await openWorkplace(context, name, []);
  const briefing = await ledger.briefing(context, name, "reader");
  let latest = { seq: ledger.lastSeq(name), ticket: ledger.load(name) };
  let draftedAt = Number.POSITIVE_INFINITY;
  return runLimited(context, name, limits, {
    ...{ role: "reader", command, folder: workplace.folder, briefing },
    prompt: lookBrief({ ticket: name, caseFile: briefing.caseFile, workplace }),
    mustStop() {
      const seq = ledger.lastSeq(name);
      if (seq !== latest.seq) {
        latest = { seq, ticket: ledger.load(name) };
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
