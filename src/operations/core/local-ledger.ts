import { evidenceOf } from "../../ticket/lookup.ts";
import { isAmong, namesOf } from "../../ticket/team/workers.ts";
import { budgetLeft } from "../queue/progress.ts";
import type { Context } from "./context.ts";
import type { Ledger, WorkContext } from "./work-context.ts";

/** The ledger on the machine that has the database. `rest` is what a context has there besides. */
export function localLedger(rest: Omit<Context, keyof WorkContext>): Ledger {
  const { store } = rest;
  const whole = (context: WorkContext): Context => ({ ...rest, ...context });
  return {
    head: (id) => store.head(id),
    load: (id) => store.load(id),
    events: (id, filter) => store.events(id, filter),
    lastSeq: (id) => store.lastSeq(id),
    isCalled: (repo, given) => isAmong(namesOf(repo, store.team.workers()), given),
    budgetLeft: (context, id) => budgetLeft(whole(context), id),
    output: async (_, id, evidence) => store.artifacts.read(evidenceOf(store.load(id), evidence).artifact ?? "") ?? "",
    briefing: async (context, id, role) => (await import("../read/briefing.ts")).briefingFor(whole(context), id, role),
    pack: async (context, id, repo) => (await import("../team/packs.ts")).packOf(whole(context), id, repo),
    record: async (context, id, entry) => (await import("../ledger/entries.ts")).recordEntry(whole(context), id, entry),
  };
}
