import type { Job, Shift } from "./agent-work.ts";
import type {
  Diagnosis,
  Evidence,
  HoldReason,
  Link,
  Outcome,
  QuickClosure,
  Review,
  Signature,
  Solution,
  Verification,
  Worktree,
} from "./ledger.ts";
import type { Send, Submission } from "./permits.ts";
import type { Detail, Reading } from "./reading.ts";
import type { Sourcing } from "./sources.ts";
import type { Stage, Status } from "./status.ts";
import type { Channel, Message, Side, ThreadAddress } from "./thread.ts";

export const languages = ["en", "id"] as const;
export type Language = (typeof languages)[number];

/** What last read the thread. After `model_failed` comes a code for the reason. */
export type Extractor = "built_in" | "model" | `model_failed:${string}`;

export const claimKinds = [
  "symptom",
  "expected",
  "repro",
  "environment",
  "hypothesis",
  "proposal",
  "correction",
  "decision",
  "question",
  "note",
] as const;
export type ClaimKind = (typeof claimKinds)[number];

export type Claim = Readonly<{
  id: string;
  kind: ClaimKind;
  hedged: boolean;
  state: "open" | "confirmed" | "refuted" | "superseded";
  text: string;
  /** A message of the thread, something said elsewhere and by whom, or the work on the ticket itself. */
  source:
    | Readonly<{ via: "thread"; ts: string }>
    | Readonly<{ via: "call" | "dm" | "work"; ts: null; from: string | null }>;
  /** What has since happened to the words that this claim was taken from. */
  sourceChanged: "edited" | "deleted" | null;
  /** Its words before their author corrected the spelling. */
  earlierText: string | null;
  links: readonly Link[];
  /** A claim, or the ticket that it was split into. */
  supersededBy: string | null;
  /** The earlier claim that this one seems to replace. Only a suggestion, until somebody supersedes it. */
  replaces: string | null;
  addedBy: string;
  addedAt: string;
}>;

export const draftKinds = ["update", "question", "report"] as const;
export type DraftKind = (typeof draftKinds)[number];

export type Revision = Readonly<{
  text: string;
  /** Built from the ledger, typed by a person or an agent, or written by a model. */
  origin: "template" | "written" | "model";
  /** Ids of what the text rests on. Shown to the operator, never sent. */
  backing: readonly string[];
  /** Of a template: what it says in a word, the details that it asks for, and the kind of reply that someone asked for. */
  gist?: string | undefined;
  asks?: readonly Detail[] | undefined;
  wish?: DraftKind | "holding" | undefined;
  /** The ticket whose answer the text offers. */
  reusedFrom?: string | undefined;
  /** That answer points to a version which this client has already, so that part of it was left out. */
  outdated?: boolean | undefined;
  /** Of a model's: the `replyBasis` that it was written from, and what a person told it to say, if anything. */
  basis?: string | undefined;
  told?: string | undefined;
  /** Of a reply that `answer` checked, and of a person's edits to it. */
  sourcing?: Sourcing | undefined;
  threadVersion: number;
  author: string;
  time: string;
}>;

export type Draft = Readonly<{
  id: string;
  kind: DraftKind;
  language: Language;
  state: "open" | "stale" | "sent" | "replaced" | "discarded";
  /** It was sent, and something that it rested on has since been withdrawn. The next reply clears this. */
  needsCorrection: boolean;
  /** Once it is sent: the ts of the last message that anyone else had written by then. */
  sentAfter: string | null;
  /** Oldest first, and never edited. A revision's number is its position, from 1. */
  revisions: readonly [Revision, ...Revision[]];
}>;

export type TicketHead = ThreadAddress &
  Readonly<{
    id: string;
    key: string;
    title: string;
    /** A person's title stays. A model's outlasts new replies, and the offline rules' follows every reading. */
    titleBy: "person" | Reading["reader"];
    /** The sides that a person corrected, by author id. */
    sides: Readonly<Record<string, Side>>;
    status: Status;
    language: Language;
    /** Read from Slack at least once. An import cannot send. */
    live: boolean;
    permalink: string | null;
    channelInfo: Channel;
    /** Whether the last reading held every message of the thread. */
    complete: boolean;
    /** Goes up whenever someone other than Threadcase adds, edits or deletes a message. */
    threadVersion: number;
    extractor: Extractor;

    erased: Signature | null;
    nextStep: string | null;
    /** How many pieces of evidence there were when `nextStep` was written. */
    nextStepAfter: number | null;
    diagnosis: Diagnosis | null;
    /** Why it is `blocked` or `needs_owner_decision`, the stage to which it returns, who asked, and how far the thread had come. */
    hold:
      | (HoldReason & Readonly<{ from: Stage; asked?: Signature; clientWrote?: true; threadVersion?: number }>)
      | null;
    closure: Closure | null;
    priority: (typeof priorities)[number];
    /** The day by which the client was promised news, as YYYY-MM-DD. */
    promised: string | null;
    waitingOn: (typeof parties)[number] | null;
    /** When a person said that it waits, on `waitingOn` or for what `hold` names. */
    waitingSince: string | null;
    /** A person has answered the thread up to this `threadVersion`, or said that it needs no answer. */
    handledVersion: number;
    /** When a person last replied through Threadcase, began a wait, or dismissed news that was no message. */
    handledAt: string | null;
    trackers: readonly string[];
    related: readonly Relation[];
    job: Job | null;
    /** What operators have told the agent, oldest first, until an agent has finished with it. */
    instructions: readonly string[];
    createdAt: string;
    updatedAt: string;
  }>;

/** Our people, by id. They come from the policy each time that a ticket is loaded, and are not stored with it. */
export type OurPeople = Readonly<{
  /** The operators, the owners and our other colleagues. */
  staff: readonly string[];
  operators: readonly string[];
}>;

export type Ticket = TicketHead &
  OurPeople &
  Readonly<{
    messages: readonly Message[];
    reading: Reading;
    claims: readonly Claim[];
    evidence: readonly Evidence[];
    verifications: readonly Verification[];
    reviews: readonly Review[];
    worktrees: readonly Worktree[];
    shifts: readonly Shift[];
    drafts: readonly Draft[];
    sends: readonly Send[];
    submissions: readonly Submission[];
  }>;

export type TicketSummary = Pick<TicketHead, "id" | "key" | "channel" | "title" | "status" | "updatedAt">;

/** Only `solved_in_thread` has the fields of a solution. */
export type Closure = Signature &
  Partial<Solution> &
  Readonly<{
    as: Outcome | QuickClosure;
    reason: string | null;
    /** The version of the thread that the close covers. A later message brings the ticket back to the inbox. */
    threadVersion: number;
    /** What an undo puts back. `draft` is the one that was open. Release 0.1.0 kept none of this. */
    before?: Pick<TicketHead, "status" | "hold" | "waitingOn"> &
      Readonly<{ waitingSince?: string | null; draft: string | null }>;
  }>;

export const priorities = ["low", "normal", "high", "urgent"] as const;

export const parties = ["us", "client", "owner", "release", "vendor"] as const;

export type Relation = Readonly<{
  type: "split_from" | "split_into" | "duplicate_of" | "duplicated_by" | "related_to";
  ticket: string;
}>;
