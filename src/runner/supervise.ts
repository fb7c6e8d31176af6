import { fail, problemIn } from "../errors.ts";
import type { Context } from "../operations/core/context.ts";
import { syncWorktrees } from "../operations/core/update-ticket.ts";
import { repositoryPath, wallRules } from "../operations/work/repositories.ts";
import { recordInstruction, recordInstructionsDone } from "../operations/work/shifts.ts";
import {
  fetchRepositories,
  openWorkplace,
  removeUnusedWorktrees,
  repositoriesToWorkIn,
} from "../operations/work/workplace.ts";
import type { Workplace } from "../render/case/agent-instructions.ts";
import { agentBrief, operatorsWords, verifierBrief } from "../render/case/agent-instructions.ts";
import { caseFile } from "../render/case/case-file.ts";
import { describeProblem } from "../render/errors/problems.ts";
import { listed } from "../render/words.ts";
import { treesOf } from "../ticket/claims/evidence.ts";
import { hasChangedCode } from "../ticket/lookup.ts";
import { currentVerification, hasUnprovenChange } from "../ticket/proof/current-verification.ts";
import type { Stop } from "../ticket/types/agent-work.ts";
import type { Ticket } from "../ticket/types/ticket.ts";
import { isFinished } from "../ticket/workflow/shifts.ts";
import { gitWith } from "../worktree/git.ts";
import { readingFolder, removeReadingCopies } from "../worktree/reading/copies.ts";
import { allowedRepository } from "../worktree/repositories.ts";
import { requireWall } from "../worktree/wall/wall.ts";
import { shownToAgent } from "./agent.ts";
import type { Limits } from "./limits.ts";
import { faultIn, runLimited } from "./limits.ts";
import { look } from "./look.ts";
import { handOver } from "./shift.ts";
import { draftOfShift, finishedAs, isUnchanged, restingAt, restingEvents, wasAnswered } from "./stops.ts";

export type Orders = Readonly<{
  ticket: string;
  agent: string;
  verifier?: string | undefined;
  /** Those of the two commands that the policy names. */
  fromPolicy?: readonly (string | undefined)[];
  repo?: string | undefined;
  /** The caller's own addition to the prompt. What operators have told the agent is on the ticket. */
  instructions?: string | undefined;
  /** One more of those. */
  instruction?: string | undefined;
  /** If the ticket has come to rest since this moment, the agent has done what it was asked. By default, now. */
  askedAt?: string;
  /** Nobody asked for it: see `look.ts`. */
  isLook?: boolean;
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
  const before = await recordInstruction(context, id, orders.instruction);
  const { policy, childEnvironment, worktrees } = context.settings;
  const repo =
    orders.repo &&
    (await allowedRepository(gitWith(childEnvironment), policy.repositories, repositoryPath(context, orders.repo)));
  const { commits, notes } = await fetchRepositories(context, before, repo);
  const reading = { ...context, door: { ...context.door, commits } };
  const limits = {
    deadline: performance.now() + orders.timeout * 1000,
    stallSeconds: orders.stall,
    fromPolicy: orders.fromPolicy ?? [],
  };
  for (const note of notes) context.door.echo(`${note}\n`);
  let stop: Stop;
  try {
    stop = await (orders.isLook
      ? look(reading, id, orders.agent, orders.grace, limits)
      : new Supervisor(reading, { ...orders, repo }, limits, notes).workUntilStop());
  } finally {
    await removeReadingCopies(childEnvironment, readingFolder(worktrees, id));
    if (!orders.isLook) await removeUnusedWorktrees(context, id, before.worktrees);
  }
  const given = orders.isLook ? [] : before.instructions;
  const ticket = await recordInstructionsDone(context, id, given, stop);
  return { ticket, stop, firstShift, refreshed };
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
  readonly #limits: Limits;
  readonly #firstSeq: number;
  /** How many verifications a verifier undid with a failing run. These leave no `review.rejected` event to count. */
  #overturned = 0;
  /** Which repositories could not be fetched. */
  readonly #notes: readonly string[];

  constructor(context: Context, orders: Orders, limits: Limits, notes: readonly string[]) {
    this.#context = context;
    this.#orders = orders;
    this.#limits = limits;
    this.#notes = notes;
    this.#firstSeq = context.store.lastSeq();
  }

  async workUntilStop(): Promise<Stop> {
    const { ticket: name, verifier } = this.#orders;
    for (;;) {
      const ticket = await syncWorktrees(this.#context, name);
      const stop = (this.#isOwedATurn(ticket) ? undefined : finishedAs(ticket)) ?? (await this.#work());
      if (stop === "answered") continue;
      // An answer has no proof to review.
      const isProof = stop === "draft_ready" && currentVerification(this.#context.store.load(name)) !== undefined;
      if (!isProof || verifier === undefined) return stop;
      const verdict = await this.#review(verifier);
      if (verdict !== "rejected") return verdict === "accepted" ? stop : verdict;
      if (this.#failedTooOften()) return "failed_verifications";
    }
  }

  /**
   * Whether a ticket at rest gets an agent all the same. A blocked one does, because what it was missing may have
   * arrived. One that waits for an owner's decision does not: only the owner can end that wait.
   */
  #isOwedATurn({ id, status, instructions, shifts }: Ticket): boolean {
    const { askedAt = this.#context.call.startedAt.toISOString() } = this.#orders;
    const hasNewTask = instructions.length > 0;
    const isWanted = status === "blocked" || (hasNewTask && status !== "closed" && status !== "needs_owner_decision");
    if (!isWanted) return false;
    const since = this.#context.store.events(id, { types: restingEvents }).filter(({ time }) => time > askedAt);
    // Only an agent that began after an instruction was given can have carried it out.
    const wasTold = (actor: string): boolean =>
      shifts.some((shift) => shift.began.time >= askedAt && actor.endsWith(`:${shift.id}`));
    return !since.some(({ actor }) => !hasNewTask || wasTold(actor));
  }

  async #work(): Promise<Stop> {
    const { store } = this.#context;
    const { ticket: name, agent: command, grace } = this.#orders;
    const workplace = await this.#workplace();
    const shown = await shownToAgent(this.#context, name);
    const file = caseFile(shown.ticket, shown.surroundings);
    const instructions = listed([this.#orders.instructions, operatorsWords(shown.ticket.instructions)], "\n\n");
    const [before, after] = [store.load(name), store.lastSeq()];
    const moves = () => store.events(name, { types: restingEvents, after });
    let restingSince = Number.POSITIVE_INFINITY;
    return runLimited(this.#context, name, this.#limits, {
      ...{ role: "agent", command, folder: workplace.folder, caseFile: file },
      prompt: agentBrief({ ticket: name, caseFile: file, workplace, instructions }),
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
        if (rest === "draft_ready" && hasUnprovenChange(ticket))
          return fault && !isFinished(fault) ? fault : "agent_exited";
        if (rest === "draft_ready" && before.instructions.length > 0 && isUnchanged(before, ticket)) return "unchanged";
        if (rest !== undefined) return rest;
        if (this.#failedTooOften()) return "failed_verifications";
        // The answer may have come just as the agent's time to finish ran out.
        const leftAtRest = fault === undefined || isFinished(fault);
        if (!leftAtRest) return fault;
        if (wasAnswered(moves())) return "answered";
        // A reply is a result, unless a fix was left half done behind it.
        const isFixing = ticket.diagnosis !== null || hasChangedCode(ticket);
        return draftOfShift(ticket) && !isFixing ? "drafted" : "agent_exited";
      },
    });
  }

  async #review(command: string): Promise<Stop> {
    const name = this.#orders.ticket;
    const { ticket: before, surroundings } = await shownToAgent(this.#context, name);
    const subject = currentVerification(before)?.id ?? "";
    const verdict = ({ reviews }: Ticket) => reviews.findLast((each) => each.subject === subject);
    if (verdict(before) !== undefined) return "accepted";
    // The verifier sees the ledger, and nothing that the first agent said about its own work.
    const file = caseFile({ ...before, shifts: [] }, surroundings);
    return runLimited(this.#context, name, this.#limits, {
      ...{ role: "verifier", command, caseFile: file },
      folder: (await this.#workplace()).folder,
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

  async #workplace(): Promise<Workplace> {
    const { ticket: name, repo } = this.#orders;
    const toWorkIn = repositoriesToWorkIn(this.#context, this.#context.store.load(name), repo);
    const workplace = await openWorkplace(this.#context, name, toWorkIn);
    return { ...workplace, notes: [...this.#notes, ...workplace.notes] };
  }

  #failedTooOften(): boolean {
    const filter = { types: ["verification.failed", "review.rejected"], after: this.#firstSeq };
    const failed = this.#context.store
      .events(this.#orders.ticket, filter)
      .filter(({ subject }) => !/^C\d/.test(subject));
    return failed.length + this.#overturned >= (this.#orders.maxFailures ?? 3);
  }
}
