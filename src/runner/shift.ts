import { fail } from "../errors.ts";
import { plainOutput } from "../intake/log-file.ts";
import { syncWorktrees } from "../operations/core/update-ticket.ts";
import type { Briefing, WorkContext } from "../operations/core/work-context.ts";
import { handOutImage } from "../operations/workspace/files.ts";
import { imageFilesNote } from "../render/case/images.ts";
import { blockedText } from "../render/ledger/wall.ts";
import { actorName } from "../ticket/access/permissions.ts";
import { newest } from "../ticket/lookup.ts";
import { fileNameOf } from "../ticket/thread/attachments.ts";
import type { Handover, Shift, Stop, Usage } from "../ticket/types/agent-work.ts";
import type { Ticket } from "../ticket/types/ticket.ts";
import { actorOfShift, openShift } from "../ticket/workflow/shifts.ts";
import { gitWith } from "../worktree/git.ts";
import { changedBetween, changedCode, type Survey, surveyOf } from "../worktree/outside.ts";
import type { Execution } from "../worktree/runs/execute.ts";
import type { Supervising } from "./agent.ts";
import { type AgentOrders, clearUpAfterAgent, runAgent } from "./agent.ts";
import { Transcript } from "./transcript.ts";

export type Assignment = Omit<AgentOrders, "caseFile"> &
  Readonly<{
    briefing: Briefing;
    role: Shift["role"];
    prompt: string;
    timeoutMs: number;
    /** Asked several times a second while the agent works. It says why the agent must stop, if it must. */
    mustStop(activity: Activity): Stop | undefined;
    /** Decides why the agent stopped, from the ticket as the agent left it. */
    stopOf(ticket: Ticket, exit: Exit): Stop;
  }>;

/** `quietMs` is the time since the agent last printed or recorded anything. */
export type Activity = Readonly<{ quietMs: number; usage: Usage | undefined }>;

/** `cutShort` is the reason that `mustStop` gave, if it gave one. */
export type Exit = Readonly<{
  execution: Execution;
  isLimited: boolean;
  usage: Usage | undefined;
  cutShort: Stop | undefined;
}>;

const surveyFile = "survey.json";
const usageFile = "usage.json";
const mostPaths = 50;

/** Runs one agent from start to stop, and records its handover. The caller holds the ticket's lock. */
export async function runShift(context: Supervising, name: string, assignment: Assignment): Promise<Ticket> {
  const { ledger, handoffs, door } = context;
  const { role, command, folder, briefing, prompt, timeoutMs } = assignment;
  const redact = await context.redactor();
  handoffs.put(name, surveyFile, JSON.stringify(await survey(context)));
  const isolated = context.settings.policy.run.isolation !== "off";
  const ticket = await ledger.record(context, name, { type: "shift_began", shift: { role, command, isolated } });
  // On a worker the ticket comes from the hub, which has no say in what the agent may reach.
  const shift = { ...newest(ticket.shifts), role, isolated };
  door.echo(`${shift.id}: the ${role} starts in ${folder}\n`);

  const copies = briefing.images.map(async (image) => ({
    ...image,
    path: await handOutImage(context, { ticket: name, name: fileNameOf(image), content: image.content }),
  }));
  const images = imageFilesNote(await Promise.all(copies));
  const transcript = new Transcript((text) => door.echo(redact(plainOutput(text))));
  const activity = activityOf(context, name, shift, transcript);
  const stopping = new AbortController();
  let cutShort: Stop | undefined;
  const watch = setInterval(() => {
    const latest = activity();
    cutShort ??= assignment.mustStop(latest);
    if (cutShort !== undefined) stopping.abort();
  }, 200);
  const orders = { ...assignment, caseFile: `${briefing.caseFile}${images && `\n${images}`}` };
  const execution = await runAgent(context, ticket, shift, orders, {
    input: prompt + images,
    timeoutMs,
    echo: () => undefined,
    listen: (text, pipe) => transcript.add(text, pipe),
    cancelled: stopping.signal,
  })
    .finally(() => clearInterval(watch))
    .catch(async (error: unknown) => {
      await handOver(context, name, () => "not_started");
      throw error;
    });

  transcript.finish();
  const { usage } = activity();
  const blocked = execution.blocked && ` [${blockedText(execution.blocked)}]`;
  const lastWords = plainOutput(transcript.tail) + (blocked ?? "");
  const { limit } = transcript;
  const exit = { execution, isLimited: limit !== undefined, usage, cutShort };
  return handOver(context, name, (after) => assignment.stopOf(after, exit), { lastWords, resetsAt: limit?.resetsAt });
}

/** Returns a function that looks at the agent. Each look also saves its usage, so that a kill does not lose that. */
function activityOf(
  { ledger, handoffs }: Supervising,
  name: string,
  shift: Shift,
  transcript: Transcript,
): () => Activity {
  const actor = actorName(actorOfShift(name, shift, "cli"));
  let recorded = { seq: ledger.lastSeq(name), at: performance.now() };
  let saved: Usage | undefined;
  return () => {
    const { usage, heardAt } = transcript;
    if (usage !== saved) handoffs.put(name, usageFile, JSON.stringify(usage));
    saved = usage;
    const own = ledger.events(name, { after: recorded.seq }).findLast((event) => event.actor === actor);
    if (own !== undefined) recorded = { seq: own.seq, at: performance.now() };
    return { usage, quietMs: performance.now() - Math.max(heardAt, recorded.at) };
  };
}

/** What the ticket's running shift has used, as its agent last said. */
export function usageSoFar({ handoffs }: Pick<WorkContext, "handoffs">, name: string): Usage | undefined {
  const saved = handoffs.read(name, usageFile);
  return saved === undefined ? undefined : (JSON.parse(saved) as Usage);
}

/** Ends the open shift, if there is one. If `work` crashed before it could, the next `work` calls this first. */
export async function handOver(
  context: WorkContext,
  name: string,
  stopOf: (ticket: Ticket) => Stop,
  said: Pick<Handover, "lastWords" | "resetsAt"> = { lastWords: "" },
): Promise<Ticket> {
  const { ledger, handoffs, settings } = context;
  const ticket = await syncWorktrees(context, name);
  if (ticket.erased !== null) {
    handoffs.remove(name);
    handoffs.removeKept(name);
    fail({ code: "ticket_erased", ticket: name });
  }
  const shift = openShift(ticket);
  const surveyed = handoffs.read(name, surveyFile);
  if (shift === undefined) return ticket;

  await clearUpAfterAgent(context, ticket);
  const git = gitWith(settings.childEnvironment);
  const outside = surveyed === undefined ? [] : changedBetween(JSON.parse(surveyed), await survey(context));
  // Code may be edited only once the ticket has been in `implementing`. The later statuses do not count, because an
  // outcome with no code change reaches them without a diagnosis.
  const neverImplementing = !ledger.events(name, { types: ["status"] }).some(({ stage }) => stage === "implementing");
  const early = neverImplementing ? await Promise.all(ticket.worktrees.map((each) => changedCode(git, each))) : [];
  const reported = ticket.shifts.flatMap(({ ended }) => ended?.early ?? []);
  const handover = {
    stop: stopOf(ticket),
    outside: outside.slice(0, mostPaths),
    early: early
      .flat()
      .filter((file) => !reported.includes(file))
      .slice(0, mostPaths),
    ...said,
    usage: usageSoFar(context, name),
  };
  const ended = await ledger.record(context, name, { type: "shift_ended", id: shift.id, handover });
  handoffs.remove(name);
  return ended;
}

const survey = ({ settings }: WorkContext): Promise<Survey> =>
  surveyOf(gitWith(settings.childEnvironment), settings.policy.repositories);
