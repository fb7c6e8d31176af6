import { resolve } from "node:path";
import { fail } from "../../errors.ts";
import { stepText } from "../../render/step/hints.ts";
import { unseenText } from "../../render/step/work-hints.ts";
import { listed } from "../../render/words.ts";
import type { Store } from "../../store/store.ts";
import { type Clock, today } from "../../ticket/clock.ts";
import { type Step, stepOf } from "../../ticket/turn/step.ts";
import type { Deadlines } from "../../ticket/turn/tray.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { writtenDuringShift } from "../../ticket/workflow/shifts.ts";
import type { Tracer } from "../../tracing/tracer.ts";
import { homeOf, isInside, isPersonal, realPath } from "../../worktree/paths.ts";
import type { WorkContext } from "./work-context.ts";
import type { Workspace } from "./workspace.ts";

/** Everything that an operation may use. */
export type Context = WorkContext & Readonly<{ store: Store; workspace: Workspace; tracer: Tracer | undefined }>;

export const clockOf = ({ call, settings }: Context): Clock => ({
  now: call.now().toISOString(),
  zone: settings.policy.timeZone,
});

/** A path as the caller means it: a relative one starts at their folder. */
export const callersPath = ({ door }: WorkContext, path: string): string =>
  resolve(door.folder ?? fail({ code: "bad_usage", reason: "Files cannot be named from here." }), path);

/** A file or folder to read, or `-`. An agent may not have Threadcase read for it what is closed to it, such as tokens. */
export function readablePath(context: WorkContext, given: string): string {
  if (given === "-") return given;
  const { call, door, settings } = context;
  const path = callersPath(context, given);
  if (call.actor.role === "operator") return path;
  const refuse = (): never => fail({ code: "private_file", path: given });
  if (door.wall !== undefined) return door.wall.locate(path) ?? refuse();
  const { policy, worktrees, hidden, childEnvironment } = settings;
  const holds = (folder: string): boolean => isInside(folder, path);
  const isOpen = [worktrees, ...policy.repositories, ...policy.run.readable].some(holds);
  return hidden.some(holds) || (!isOpen && isPersonal(homeOf(childEnvironment), realPath(path)))
    ? refuse()
    : realPath(path);
}

export function deadlinesOf(context: Context): Deadlines {
  const clock = clockOf(context);
  const waitsBefore = new Date(Date.parse(clock.now) - context.settings.policy.followUpDays * 86_400_000);
  return { today: today(clock), waitsBefore: waitsBefore.toISOString() };
}

export const stepNow = (context: Context, ticket: Ticket): Step =>
  stepOf(ticket, { deadlines: deadlinesOf(context), opensPullRequests: context.settings.policy.submit.includes("pr") });

/** The next step as commands. An agent on a shift first hears of what has been written since it began. */
export function hintFor(context: Context, ticket: Ticket): string {
  const step = stepText(ticket, stepNow(context, ticket), context.settings.policy.command);
  const unseen = context.call.actor.ticket === ticket.id ? writtenDuringShift(ticket) : [];
  return listed([unseenText(ticket, unseen), step], " ");
}
