// What the code that touches repositories may use. It has no database, so the same code runs on a worker.

import type { Credentials } from "../../config/credentials.ts";
import type { Environment } from "../../config/files.ts";
import type { Settings } from "../../config/settings.ts";
import type { Problem } from "../../errors.ts";
import type { Redact, RedactOptions } from "../../intake/secrets/redact.ts";
import type { Handoffs } from "../../store/files/handoffs.ts";
import type { Call } from "../../store/store.ts";
import type { LoggedEvent } from "../../ticket/change.ts";
import type { Budget } from "../../ticket/queue/budget.ts";
import type { Entry } from "../../ticket/team/entry.ts";
import type { Image } from "../../ticket/thread/attachments.ts";
import type { Shift } from "../../ticket/types/agent-work.ts";
import type { ByRepo } from "../../ticket/types/ledger.ts";
import type { Ticket, TicketHead } from "../../ticket/types/ticket.ts";
import type { Pack } from "../../worktree/branch/packs.ts";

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

/** An image's `content` is in base64. */
export type Briefing = Readonly<{ caseFile: string; images: readonly (Image & Readonly<{ content: string }>)[] }>;

/** A ticket's books as work in a workspace sees them: the database on one machine, and the hub on a worker. */
export type Ledger = Readonly<{
  head(id: string): TicketHead;
  load(id: string): Ticket;
  events(id: string, filter: Readonly<{ types?: readonly string[]; after?: number }>): LoggedEvent[];
  lastSeq(id: string): number;
  /** Whether a name, or another machine's path, means this repository. In a team, each clone may have its own name. */
  isCalled(repo: string, given: string): boolean;
  budgetLeft(context: WorkContext, id: string): Budget | undefined;
  /** What a run printed. */
  output(context: WorkContext, id: string, evidence: string): Promise<string>;
  /** What an agent in this role is given to read. */
  briefing(context: WorkContext, id: string, role: Shift["role"]): Promise<Briefing>;
  /** The last files of this repository's worktree that another machine sent. */
  pack(context: WorkContext, id: string, repo: string): Promise<Pack | undefined>;
  record(context: WorkContext, id: string, entry: Entry): Promise<Ticket>;
}>;

export type WorkContext = Readonly<{
  settings: Settings;
  credentials: Credentials;
  call: Call;
  door: Door;
  ledger: Ledger;
  handoffs: Handoffs;
  /** Loaded on first use: commands that only read never need it. */
  redactor(options?: RedactOptions): Promise<Redact>;
}>;
