import { syncWorktrees } from "../operations/core/update-ticket.ts";
import { repositoryPath } from "../operations/work/repositories.ts";
import {
  fetchRepositories,
  openWorkplace,
  removeUnusedWorktrees,
  repositoriesToWorkIn,
} from "../operations/work/workplace.ts";
import type { Workplace } from "../render/case/agent-instructions.ts";
import { agentBrief, operatorsWords, verifierBrief } from "../render/case/agent-instructions.ts";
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
import type { Supervising } from "./agent.ts";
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
  /** If the ticket has come to rest since this moment, the agent has done what it was asked. By default, now. */
  askedAt?: string;
  /** Nobody asked for it: see `look.ts`. */
  isLook?: boolean;
  /** In seconds, as are `grace` and `stall`. */
  timeout: number;
  grace: number;
  stall?: number | undefined;
  maxFailures?: number | undefined;
}>;

export type Worked = Readonly<{ ticket: Ticket; stop: Stop; firstShift: number; refreshed: boolean }>;

/**
 * Runs agents on a ticket until one of the stop conditions is met. The caller holds its lock or its lease. `catchUp`
 * comes just before the ticket is read, and says whether it read the thread again.
 */
export async function superviseHeld(
  context: Supervising,
  orders: Orders,
  catchUp: () => Promise<boolean> = async () => false,
): Promise<Worked> {
  const { ticket: id } = orders;
  const firstShift = context.ledger.load(id).shifts.filter(({ ended }) => ended !== null).length;
  await handOver(context, id, () => "crashed");
  const refreshed = await catchUp();
  const before = context.ledger.load(id);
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
  const began = context.call.startedAt.toISOString();
  const ticket = await context.ledger.record(context, id, { type: "instructions_done", given, stop, began });
  return { ticket, stop, firstShift, refreshed };
}

class Supervisor {
  readonly #context: Supervising;
  readonly #orders: Orders;
  readonly #limits: Limits;
  readonly #firstSeq: number;
  /** How many verifications a verifier undid with a failing run. These leave no `review.rejected` event to count. */
  #overturned = 0;
  /** Which repositories could not be fetched. */
  readonly #notes: readonly string[];

  constructor(context: Supervising, orders: Orders, limits: Limits, notes: readonly string[]) {
    this.#context = context;
    this.#orders = orders;
    this.#limits = limits;
    this.#notes = notes;
    this.#firstSeq = context.ledger.lastSeq(orders.ticket);
  }

  async workUntilStop(): Promise<Stop> {
    const { ticket: name, verifier } = this.#orders;
    for (;;) {
      const ticket = await syncWorktrees(this.#context, name);
      const stop = (this.#isOwedATurn(ticket) ? undefined : finishedAs(ticket)) ?? (await this.#work());
      if (stop === "answered") continue;
      // An answer has no proof to review.
      const isProof = stop === "draft_ready" && currentVerification(this.#context.ledger.load(name)) !== undefined;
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
    const since = this.#context.ledger.events(id, { types: restingEvents }).filter(({ time }) => time > askedAt);
    // Only an agent that began after an instruction was given can have carried it out.
    const wasTold = (actor: string): boolean =>
      shifts.some((shift) => shift.began.time >= askedAt && actor.endsWith(`:${shift.id}`));
    return !since.some(({ actor }) => !hasNewTask || wasTold(actor));
  }

  async #work(): Promise<Stop> {
    const { ledger } = this.#context;
    const { ticket: name, agent: command, grace } = this.#orders;
    const workplace = await this.#workplace();
    const briefing = await ledger.briefing(this.#context, name, "agent");
    const [before, after] = [ledger.load(name), ledger.lastSeq(name)];
    const instructions = listed([this.#orders.instructions, operatorsWords(before.instructions)], "\n\n");
    const moves = () => ledger.events(name, { types: restingEvents, after });
    let restingSince = Number.POSITIVE_INFINITY;
    return runLimited(this.#context, name, this.#limits, {
      ...{ role: "agent", command, folder: workplace.folder, briefing },
      prompt: agentBrief({ ticket: name, caseFile: briefing.caseFile, workplace, instructions }),
      mustStop: () => {
        const { status, erased } = ledger.head(name);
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
    const before = this.#context.ledger.load(name);
    const subject = currentVerification(before)?.id ?? "";
    const verdict = ({ reviews }: Ticket) => reviews.findLast((each) => each.subject === subject);
    if (verdict(before) !== undefined) return "accepted";
    const briefing = await this.#context.ledger.briefing(this.#context, name, "verifier");
    return runLimited(this.#context, name, this.#limits, {
      ...{ role: "verifier", command, briefing },
      folder: (await this.#workplace()).folder,
      prompt: verifierBrief({ ticket: name, caseFile: briefing.caseFile }, subject),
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
    const toWorkIn = repositoriesToWorkIn(this.#context, this.#context.ledger.load(name), repo);
    const workplace = await openWorkplace(this.#context, name, toWorkIn);
    return { ...workplace, notes: [...this.#notes, ...workplace.notes] };
  }

  #failedTooOften(): boolean {
    const filter = { types: ["verification.failed", "review.rejected"], after: this.#firstSeq };
    const failed = this.#context.ledger
      .events(this.#orders.ticket, filter)
      .filter(({ subject }) => !/^C\d/.test(subject));
    return failed.length + this.#overturned >= (this.#orders.maxFailures ?? 3);
  }
}
