import type { Permit } from "./access/permits.ts";
import type { Detail } from "./brief/given.ts";
import type { Submission } from "./github/submission.ts";
import type {
  Closure,
  Diagnosis,
  Evidence,
  HoldReason,
  Link,
  parties,
  priorities,
  Relation,
  Review,
  Signature,
  Verification,
  Worktree,
} from "./ledger.ts";
import type { ModelReading } from "./model/reading.ts";
import type { Job } from "./queue/job.ts";
import type { Shift } from "./workflow/shifts.ts";

/** The statuses on the way from a capture to a report, in order. */
export const stages = [
  "captured",
  "triaging",
  "investigating",
  "ready_to_change",
  "implementing",
  "verifying",
  "draft_ready",
] as const;
export type Stage = (typeof stages)[number];

export const statuses = [...stages, "closed", "blocked", "needs_owner_decision"] as const;
export type Status = (typeof statuses)[number];

export const languages = ["en", "id"] as const;
export type Language = (typeof languages)[number];

/** An attached file, or a log that was pasted into a message. */
export type Attachment = Readonly<{
  id: string | null;
  name: string;
  type: string;
  url: string | null;
  /** Its redacted text, where it was read. */
  artifact: string | null;
  /** Why a file that could have been read was not. */
  unread: string | null;
  /** The artifact of an image that was kept. It is not redacted. */
  image?: string;
  /** A zip or a tar that was opened. Its text lists what it holds, and the files that were read from it follow it. */
  bundle?: true;
  /** The name of the bundle that it came in, whose id it shares. */
  inside?: string;
}>;

/** What last read the thread. After `model_failed` comes a code for the reason. */
export type Extractor = "built_in" | "model" | `model_failed:${string}`;

export const sideNames = ["us", "client"] as const;
export type Side = (typeof sideNames)[number];

export type Message = Readonly<{
  /** Slack's id for the message. Always text: as a number it would lose its trailing zeros. */
  ts: string;
  authorId: string;
  author: string;
  /** The author's workspace, where Slack or the file said. */
  team: string | null;
  /** An `app` is a bot, a workflow or an alert. `slack` itself posts notices, such as that a huddle started. */
  postedBy: "person" | "app" | "slack";
  text: string;
  /** Tells an edit from a change in how a mention was resolved. */
  fingerprint: string;
  editedTs: string | null;
  /** A pasted message has a made-up ts, and this is its time as the paste spelled it. */
  pastedTime: string | null;
  /** The wording before each edit, oldest first. */
  earlier: readonly string[];
  files: readonly Attachment[];
  /** Parts that could not be turned into text, by their Slack type. */
  skipped: readonly string[];
  /** Cut at the size limit. */
  cut: boolean;
  deleted: boolean;
  /** Read from Slack itself, so its author is Slack's word and not a file's. */
  live: boolean;
  /** Posted by Threadcase. */
  own: boolean;
  sendId: string | null;
  /** The ticket's `threadVersion` when this message was first read (if it is deleted: when its last words were), and when it last changed. */
  firstVersion: number;
  version: number;
}>;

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
  /** Of a model's: the `replyBasis` that it was written from, and what a person told it to say, if anything. */
  basis?: string | undefined;
  told?: string | undefined;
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

/** Something that a draft tells the client and the ticket does not back. */
export type Overclaim = "unproven_fix" | "unrecorded_release" | "unconfirmed_by_client" | "undecided_promise";

export type SendWarning = "externally_shared" | "audience_unknown" | "stale_draft" | "repeats_sent" | Overclaim;

/** What the sender says follows a reply: wait for the client, keep the ticket, or close it. */
export const sequels = ["wait", "keep", "close"] as const;
export type Sequel = (typeof sequels)[number];

/** One confirmation dialog, and what came of it. In `sending`, it is the permit for exactly one post. */
export type Send = Permit &
  Readonly<{
    draft: string;
    revision: number;
    channel: string;
    threadTs: string;
    threadVersion: number;
    warnings: readonly SendWarning[];
    postedTs: string | null;
    /** Chosen on confirming, and carried out once the reply is known to be posted. */
    sequel: Readonly<{ choice: Sequel; time: string }> | null;
  }>;

export type Channel = Readonly<{
  name: string | null;
  /** Null where Slack or the export did not say. */
  private: boolean | null;
  external: boolean | null;
  archived: boolean;
}>;

export type ThreadAddress = Readonly<{ team: string; channel: string; rootTs: string }>;

export type TicketHead = ThreadAddress &
  Readonly<{
    id: string;
    key: string;
    title: string;
    /** Someone typed the title, so it no longer follows the thread. */
    titleTyped: boolean;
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
    /** It may be of an earlier thread: see `currentReading`. */
    modelReading: ModelReading | null;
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
