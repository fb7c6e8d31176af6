import { resolve } from "node:path";
import type { Credentials } from "../../config/credentials.ts";
import type { Environment } from "../../config/files.ts";
import type { Settings } from "../../config/settings.ts";
import { fail, type Problem } from "../../errors.ts";
import type { Redact, RedactOptions } from "../../intake/secrets/redact.ts";
import { stepText } from "../../render/step/hints.ts";
import { unseenText } from "../../render/step/work-hints.ts";
import { listed } from "../../render/words.ts";
import type { Call, Store } from "../../store/store.ts";
import { type Clock, today } from "../../ticket/clock.ts";
import { type Step, stepOf } from "../../ticket/turn/step.ts";
import type { Deadlines } from "../../ticket/turn/tray.ts";
import type { ByRepo } from "../../ticket/types/ledger.ts";
import type { Ticket } from "../../ticket/types/ticket.ts";
import { writtenDuringShift } from "../../ticket/workflow/shifts.ts";
import type { Tracer } from "../../tracing/tracer.ts";
import { homeOf, isInside, isPersonal, realPath } from "../../worktree/paths.ts";

/** What only the door knows about its caller, besides who they are. What a door leaves out is refused: see `app.ts`. */
export type Door = Readonly<{
  /** The folder that the caller works in. Someone in Slack has none. */
  folder: string | undefined;
  /** The caller's own variables, from which an agent that they start gets its login. It holds nothing from `.env`. */
  environment: Environment;
  /** Asks a person whether they mean it. */
  confirm(question: string): Promise<boolean>;
  /** Whether a person in Slack may read this channel. */
  canRead(channel: string): Promise<boolean>;
  /** Whether Slack would hide this channel's tickets from someone else. The other doors cannot tell, and say no. */
  isHiddenFrom(user: string, channel: string): Promise<boolean>;
  /** What kept Slack from answering, if `canRead` had to say no without knowing. */
  whyUnchecked(): Problem | undefined;
  /** Shows work in progress. It is no part of the answer. */
  echo(text: string): void;
  input(): AsyncIterable<Uint8Array>;
  /** The caller has given up waiting. */
  cancelled?: AbortSignal;
  /** For an agent on a shift: the commit at which it was given each repository to read. */
  commits?: ByRepo<string>;
  /** For an agent inside the wall: its temporary folder, and where a file lies that it names, if it can see one there. */
  wall?: Readonly<{ temp: string; locate(path: string): string | undefined }> | undefined;
}>;

/** Everything that an operation may use. */
export type Context = Readonly<{
  store: Store;
  settings: Settings;
  credentials: Credentials;
  call: Call;
  door: Door;
  tracer: Tracer | undefined;
  /** Loaded on first use: commands that only read never need it. */
  redactor(options?: RedactOptions): Promise<Redact>;
}>;

export const clockOf = ({ call, settings }: Context): Clock => ({
  now: call.now().toISOString(),
  zone: settings.policy.timeZone,
});

/** A path as the caller means it: a relative one starts at their folder. */
export const callersPath = ({ door }: Context, path: string): string =>
  resolve(door.folder ?? fail({ code: "bad_usage", reason: "Files cannot be named from here." }), path);

/** A file or folder to read, or `-`. An agent may not have Threadcase read for it what is closed to it, such as tokens. */
export function readablePath(context: Context, given: string): string {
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
