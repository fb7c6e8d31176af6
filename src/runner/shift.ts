import { fail } from "../errors.ts";
import { plainOutput } from "../intake/log-file.ts";
import type { Context } from "../operations/core/context.ts";
import { syncWorktrees } from "../operations/core/update-ticket.ts";
import { availableImages, handOutImage } from "../operations/read/image.ts";
import { recordShiftEnd, recordShiftStart } from "../operations/work/shifts.ts";
import { imageFilesNote } from "../render/case/images.ts";
import { blockedText } from "../render/ledger/wall.ts";
import { actorName } from "../ticket/access/permissions.ts";
import { newest } from "../ticket/lookup.ts";
import { oneLine, shorten } from "../ticket/text.ts";
import type { Handover, Shift, Stop, Usage } from "../ticket/types/agent-work.ts";
import type { Ticket } from "../ticket/types/ticket.ts";
import { actorOfShift, openShift } from "../ticket/workflow/shifts.ts";
import { gitWith } from "../worktree/git.ts";
import { changedBetween, changedCode, type Survey, surveyOf } from "../worktree/outside.ts";
import type { Execution } from "../worktree/runs/execute.ts";
import { type AgentOrders, clearUpAfterAgent, runAgent } from "./agent.ts";
import { Transcript } from "./transcript.ts";

export type Assignment = AgentOrders &
  Readonly<{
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
export async function runShift(context: Context, name: string, assignment: Assignment): Promise<Ticket> {
  const { store, door } = context;
  const { role, command, folder, prompt, timeoutMs } = assignment;
  const redact = await context.redactor();
  store.handoffs.put(name, surveyFile, JSON.stringify(await survey(context)));
  const fields = {
    role,
    command: shorten(oneLine(redact(command)), 200),
    isolated: context.settings.policy.run.isolation !== "off",
  };
  const ticket = await recordShiftStart(context, name, fields);
  const shift = newest(ticket.shifts);
  door.echo(`${shift.id}: the ${role} starts in ${folder}\n`);

  const images = imageFilesNote(
    availableImages(context, ticket).map((image) => ({ ...image, path: handOutImage(context, name, image) })),
  );
  const transcript = new Transcript((text) => door.echo(redact(plainOutput(text))));
  const activity = activityOf(context, name, shift, transcript);
  const stopping = new AbortController();
  let cutShort: Stop | undefined;
  const watch = setInterval(() => {
    const latest = activity();
    cutShort ??= assignment.mustStop(latest);
    if (cutShort !== undefined) stopping.abort();
  }, 200);
  const orders = { ...assignment, caseFile: `${assignment.caseFile}${images && `\n${images}`}` };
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
  const lastWords = oneLine(redact(plainOutput(transcript.tail) + (blocked ?? ""))).slice(-400);
  const { limit } = transcript;
  const exit = { execution, isLimited: limit !== undefined, usage, cutShort };
  return handOver(context, name, (after) => assignment.stopOf(after, exit), { lastWords, resetsAt: limit?.resetsAt });
}

/** Returns a function that looks at the agent. Each look also saves its usage, so that a kill does not lose that. */
function activityOf({ store }: Context, name: string, shift: Shift, transcript: Transcript): () => Activity {
  const actor = actorName(actorOfShift(name, shift, "cli"));
  let recorded = { seq: store.jobs.lastEventBy(name, actor), at: performance.now() };
  let saved: Usage | undefined;
  return () => {
    const { usage, heardAt } = transcript;
    if (usage !== saved) store.handoffs.put(name, usageFile, JSON.stringify(usage));
    saved = usage;
    const seq = store.jobs.lastEventBy(name, actor);
    if (seq !== recorded.seq) recorded = { seq, at: performance.now() };
    return { usage, quietMs: performance.now() - Math.max(heardAt, recorded.at) };
  };
}

/** Ends the open shift, if there is one. If `work` crashed before it could, the next `work` calls this first. */
export async function handOver(
  context: Context,
  name: string,
  stopOf: (ticket: Ticket) => Stop,
  said: Pick<Handover, "lastWords" | "resetsAt"> = { lastWords: "" },
): Promise<Ticket> {
  const { store, settings } = context;
  const ticket = await syncWorktrees(context, name);
  if (ticket.erased !== null) {
    store.handoffs.remove(name);
    store.handoffs.removeKept(name);
    fail({ code: "ticket_erased", ticket: name });
  }
  const shift = openShift(ticket);
  const surveyed = store.handoffs.read(name, surveyFile);
  const usage = store.handoffs.read(name, usageFile);
  if (shift === undefined) return ticket;

  await clearUpAfterAgent(context, ticket);
  const git = gitWith(settings.childEnvironment);
  const redact = await context.redactor();
  const outside = surveyed === undefined ? [] : changedBetween(JSON.parse(surveyed), await survey(context));
  // Code may be edited only once the ticket has been in `implementing`. The later statuses do not count, because an
  // outcome with no code change reaches them without a diagnosis.
  const neverImplementing = !store.events(name, { types: ["status"] }).some(({ stage }) => stage === "implementing");
  const early = neverImplementing ? await Promise.all(ticket.worktrees.map((each) => changedCode(git, each))) : [];
  const reported = ticket.shifts.flatMap(({ ended }) => ended?.early ?? []);
  const firstRedacted = (paths: readonly string[]): string[] => paths.slice(0, mostPaths).map(redact);
  const handover = {
    stop: stopOf(ticket),
    outside: firstRedacted(outside),
    early: firstRedacted(early.flat().filter((file) => !reported.includes(file))),
    ...said,
    usage: usage === undefined ? undefined : (JSON.parse(usage) as Usage),
  };
  const ended = await recordShiftEnd(context, name, shift.id, handover);
  store.handoffs.remove(name);
  return ended;
}

const survey = ({ settings }: Context): Promise<Survey> =>
  surveyOf(gitWith(settings.childEnvironment), settings.policy.repositories);
