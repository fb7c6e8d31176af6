import { fail, problemIn } from "../errors.ts";
import type { Context } from "../operations/core/context.ts";
import { perform } from "../operations/core/operation.ts";
import { syncWorktrees } from "../operations/core/update-ticket.ts";
import { budgetLeft } from "../operations/queue/progress.ts";
import { show } from "../operations/read/show.ts";
import { wallRules } from "../operations/work/repositories.ts";
import { start } from "../operations/work/start.ts";
import { agentBrief, verifierBrief } from "../render/case/agent-instructions.ts";
import { caseFile } from "../render/case/case-file.ts";
import { describeProblem } from "../render/errors/problems.ts";
import { listed } from "../render/words.ts";
import { treesOf } from "../ticket/claims/evidence.ts";
import { newest } from "../ticket/lookup.ts";
import { currentVerification } from "../ticket/proof/current-verification.ts";
import { overBudget } from "../ticket/queue/budget.ts";
import type { Stop } from "../ticket/types/agent-work.ts";
import type { Ticket } from "../ticket/types/ticket.ts";
import { isFinished } from "../ticket/workflow/shifts.ts";
import { requireWall } from "../worktree/wall/wall.ts";
import { asAgent } from "./agent.ts";
import { type Activity, type Assignment, type Exit, handOver, runShift } from "./shift.ts";
import { finishedAs, restingAt, restingEvents, stopOfExecution, wasAnswered } from "./stops.ts";

export type Orders = Readonly<{
  ticket: string;
  agent: string;
  verifier?: string | undefined;
  /** Those of the two commands that the policy names. */
  fromPolicy?: readonly (string | undefined)[];
  repo?: string | undefined;
  instructions: string | undefined;
  /** The instructions ask for something that even a verified ticket still needs. */
  hasNewTask?: boolean;
  /** If the ticket has come to rest since this moment, the agent has done what it was asked. By default, now. */
  askedAt?: string;
  /** The thread has just been read, and is not read again. */
  isThreadFresh?: boolean;
  /** In seconds, as are `grace` and `stall`. */
  timeout: number;
  grace: number;
  stall?: number | undefined;
  maxFailures?: number | undefined;
}>;

export type Worked = Readonly<{ ticket: Ticket; stop: Stop; firstShift: number; refreshed: boolean }>;

/** Does the work while it holds the ticket's lock. */
export async function holding(
  { store }: Context,
  name: string,
  work: (id: string) => Promise<Worked>,
): Promise<Worked> {
  const { id } = store.head(name);
  const lock = store.locks.take(id) ?? fail({ code: "ticket_held", ticket: id });
  return work(id).finally(() => lock.release());
}

/** Locks the ticket, and runs agents on it until one of the stop conditions is met. */
export const supervise = (context: Context, orders: Orders): Promise<Worked> =>
  holding(context, orders.ticket, (ticket) => superviseHeld(context, { ...orders, ticket }));

/** For a caller that holds the ticket's lock. */
export async function superviseHeld(context: Context, orders: Orders): Promise<Worked> {
  const { ticket: id } = orders;
  await requireWall(context.settings.childEnvironment, wallRules(context.settings));
  const firstShift = context.store.load(id).shifts.filter(({ ended }) => ended !== null).length;
  await handOver(context, id, () => "crashed");
  const refreshed = !orders.isThreadFresh && (await refreshThread(context, id));
  const stop = await new Supervisor(context, orders).workUntilStop();
  return { ticket: context.store.load(id), stop, firstShift, refreshed };
}

/**
 * Reads the thread again. If that fails (the app may await approval, or Slack may be down), work uses the stored one.
 */
async function refreshThread(context: Context, name: string): Promise<boolean> {
  if (!context.store.head(name).live) return false;
  try {
    const { refreshWithOwnToken } = await import("../operations/capture/capture-live.ts");
    await refreshWithOwnToken(context, name);
    return true;
  } catch (error) {
    const problem = problemIn(error);
    if (problem === undefined) throw error;
    context.door.echo(`The thread is used as it was last read. ${describeProblem(problem)}\n`);
    return false;
  }
}

class Supervisor {
  readonly #context: Context;
  readonly #orders: Orders;
  readonly #deadline: number;
  readonly #firstSeq: number;
  /** How many verifications a verifier undid with a failing run. These leave no `review.rejected` event to count. */
  #overturned = 0;
  /** What `start` said, such as that a set-up failed. The agent did not run it, and would not know. */
  readonly #startNotes = new Set<string>();

  constructor(context: Context, orders: Orders) {
    this.#context = context;
    this.#orders = orders;
    this.#deadline = performance.now() + orders.timeout * 1000;
    this.#firstSeq = context.store.lastSeq();
  }

  async workUntilStop(): Promise<Stop> {
    const { ticket: name, verifier } = this.#orders;
    for (;;) {
      const ticket = await syncWorktrees(this.#context, name);
      const stop = (this.#isOwedATurn(ticket) ? undefined : finishedAs(ticket)) ?? (await this.#work());
      if (stop === "answered") continue;
      if (stop !== "draft_ready" || verifier === undefined) return stop;
      const verdict = await this.#review(verifier);
      if (verdict !== "rejected") return verdict === "accepted" ? stop : verdict;
      if (this.#failedTooOften()) return "failed_verifications";
    }
  }

  /**
   * Whether a ticket at rest gets an agent all the same. A blocked one does, because what it was missing may have
   * arrived. One that waits for an owner's decision does not: only the owner can end that wait.
   */
  #isOwedATurn({ id, status }: Ticket): boolean {
    const { hasNewTask = false, askedAt = this.#context.call.startedAt.toISOString() } = this.#orders;
    const isWanted = status === "blocked" || (hasNewTask && status !== "closed" && status !== "needs_owner_decision");
    return isWanted && this.#context.store.events(id, { types: restingEvents }).every(({ time }) => time <= askedAt);
  }

  async #work(): Promise<Stop> {
    const { store } = this.#context;
    const { ticket: name, agent: command, instructions, grace } = this.#orders;
    const folder = await this.#worktree();
    // An agent that is about to be handed the ticket must be told of its worktree as it is.
    await syncWorktrees(this.#context, name);
    const shown = await this.#shownToAgent();
    const file = caseFile(shown.ticket, shown.surroundings);
    const after = store.lastSeq();
    const moves = () => store.events(name, { types: restingEvents, after });
    let restingSince = Number.POSITIVE_INFINITY;
    return this.#shift({
      ...{ role: "agent", command, folder, caseFile: file },
      prompt: agentBrief({
        ticket: name,
        caseFile: file,
        instructions: listed([...this.#startNotes, instructions], "\n\n"),
      }),
      mustStop: () => {
        const { status, erased } = store.head(name);
        if (erased !== null) return "closed";
        const rest = restingAt(status);
        const rests = rest !== undefined && moves().length > 0;
        restingSince = rests ? Math.min(restingSince, performance.now()) : Number.POSITIVE_INFINITY;
        if (rests) return performance.now() - restingSince >= grace * 1000 ? rest : undefined;
        return this.#failedTooOften() ? "failed_verifications" : undefined;
      },
      stopOf: (ticket, exit) => {
        const fault = faultIn(exit);
        // A ticket that was at rest from the start is no sign that the agent did its work.
        const hasWorked = moves().length > 0 || (fault === undefined && exit.execution.exitCode === 0);
        const rest = hasWorked ? finishedAs(ticket) : undefined;
        if (rest !== undefined) return rest;
        if (this.#failedTooOften()) return "failed_verifications";
        // The answer may have come just as the agent's time to finish ran out.
        const leftAtRest = fault === undefined || isFinished(fault);
        return leftAtRest ? (wasAnswered(moves()) ? "answered" : "agent_exited") : fault;
      },
    });
  }

  /** Runs a shift within the limits that hold for every role: time, silence, the budget, and the caller's patience. */
  async #shift({
    mustStop,
    stopOf,
    ...assignment
  }: Omit<Assignment, "timeoutMs" | "maxUsd" | "isPolicys">): Promise<Stop> {
    const { ticket: name, stall = Number.POSITIVE_INFINITY } = this.#orders;
    const { cancelled } = this.#context.door;
    const left = budgetLeft(this.#context, name);
    const limitMet = ({ quietMs, usage }: Activity): Stop | undefined => {
      if (cancelled?.aborted) return cancelled.reason;
      return (left && overBudget(left, usage)) ?? (quietMs > stall * 1000 ? "stalled" : undefined);
    };
    const refusal = limitMet({ quietMs: 0, usage: undefined });
    if (refusal !== undefined) return refusal;
    const { shifts } = await runShift(this.#context, name, {
      ...assignment,
      isPolicys: this.#orders.fromPolicy?.includes(assignment.command) ?? false,
      timeoutMs: this.#deadline - performance.now(),
      maxUsd: left ? Math.min(left.ticket.usd, left.day.usd) : Number.POSITIVE_INFINITY,
      mustStop: (activity) => mustStop(activity) ?? limitMet(activity),
      // An agent may also stop by itself at the budget, or on the same signal that cancelled this process.
      stopOf: (ticket, exit) =>
        stopOf(ticket, { ...exit, cutShort: exit.cutShort ?? limitMet({ quietMs: 0, usage: exit.usage }) }),
    });
    return newest(shifts).ended?.stop ?? "crashed";
  }

  async #review(command: string): Promise<Stop> {
    const name = this.#orders.ticket;
    const { ticket: before, surroundings } = await this.#shownToAgent();
    const subject = currentVerification(before)?.id ?? "";
    const verdict = ({ reviews }: Ticket) => reviews.findLast((each) => each.subject === subject);
    if (verdict(before) !== undefined) return "accepted";
    // The verifier sees the ledger, and nothing that the first agent said about its own work.
    const file = caseFile({ ...before, shifts: [] }, surroundings);
    return this.#shift({
      ...{ role: "verifier", command, caseFile: file },
      folder: await this.#worktree(),
      prompt: verifierBrief({ ticket: name, caseFile: file }, subject),
      mustStop: () => undefined,
      stopOf: (after, exit) => {
        const silence = faultIn(exit) ?? "no_verdict";
        if (currentVerification(after)?.id === subject) return verdict(after) ? "accepted" : silence;
        if (JSON.stringify(treesOf(after)) !== JSON.stringify(treesOf(before))) return "verifier_edited";
        if (verdict(after)?.accepted !== false) this.#overturned++;
        return "rejected";
      },
    });
  }

  /** The ticket, with only those other tickets around it that its agent may see. */
  #shownToAgent(): Promise<Awaited<ReturnType<typeof show.handle>>> {
    const { ticket: name } = this.#orders;
    const actor = { ...this.#context.call.actor, role: "agent", ticket: name } as const;
    return perform(show, asAgent(this.#context, this.#context.store.load(name), actor), { ticket: name });
  }

  async #worktree(): Promise<string> {
    const { ticket: name, repo: named } = this.#orders;
    const known = this.#context.store.load(name).worktrees;
    // Each worktree is brought back if it was removed. The agent starts in the one that was named, or the first.
    const repos = [...new Set([named ?? known[0]?.repo, ...known.map(({ repo }) => repo)])];
    const paths: string[] = [];
    for (const repo of repos) {
      const { worktree, said } = await perform(start, this.#context, { ticket: name, repo });
      paths.push(worktree);
      this.#startNotes.add(said);
    }
    return paths[0] ?? "";
  }

  #failedTooOften(): boolean {
    const filter = { types: ["verification.failed", "review.rejected"], after: this.#firstSeq };
    const failed = this.#context.store
      .events(this.#orders.ticket, filter)
      .filter(({ subject }) => !/^C\d/.test(subject));
    return failed.length + this.#overturned >= (this.#orders.maxFailures ?? 3);
  }
}

const faultIn = ({ cutShort, execution, lastWords }: Exit): Stop | undefined =>
  cutShort ?? stopOfExecution(execution, lastWords);
