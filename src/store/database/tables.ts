import type { Lease, Worker } from "../../ticket/team/workers.ts";
import type { Shift } from "../../ticket/types/agent-work.ts";
import type { Evidence, Review, Verification, Worktree } from "../../ticket/types/ledger.ts";
import type { Send, Submission } from "../../ticket/types/permits.ts";
import type { Reading } from "../../ticket/types/reading.ts";
import type { Message } from "../../ticket/types/thread.ts";
import type { Claim, Draft, TicketHead } from "../../ticket/types/ticket.ts";
import { table } from "./table.ts";

export const heads = table<TicketHead>("tickets", ["id"], {
  id: "plain",
  key: "plain",
  team: "plain",
  channel: "plain",
  rootTs: "plain",
  title: "plain",
  titleBy: "plain",
  sides: "json",
  status: "plain",
  language: "plain",
  live: "boolean",
  permalink: "plain",
  channelInfo: "json",
  complete: "boolean",
  threadVersion: "plain",
  extractor: "plain",

  erased: "json",
  nextStep: "plain",
  nextStepAfter: "plain",
  diagnosis: "json",
  hold: "json",
  closure: "json",
  priority: "plain",
  promised: "plain",
  waitingOn: "plain",
  waitingSince: "plain",
  handledVersion: "plain",
  handledAt: "plain",
  trackers: "json",
  related: "json",
  job: "json",
  instructions: "json",
  createdAt: "plain",
  updatedAt: "plain",
});

export const messages = table<Message>("messages", ["ticket", "ts"], {
  ts: "plain",
  authorId: "plain",
  author: "plain",
  team: "plain",
  postedBy: "plain",
  text: "plain",
  fingerprint: "plain",
  editedTs: "plain",
  pastedTime: "plain",
  earlier: "json",
  files: "json",
  skipped: "json",
  cut: "boolean",
  deleted: "boolean",
  live: "boolean",
  own: "boolean",
  sendId: "plain",
  firstVersion: "plain",
  version: "plain",
});

export const readings = table<Reading>("readings", ["ticket"], {
  reader: "plain",
  state: "plain",
  rules: "plain",
  title: "plain",
  purpose: "plain",
  solvedIn: "plain",
  given: "json",
  quotes: "json",
  searchWords: "json",
});

export const claims = table<Claim>("claims", ["ticket", "id"], {
  id: "plain",
  kind: "plain",
  hedged: "boolean",
  state: "plain",
  text: "plain",
  source: "json",
  sourceChanged: "plain",
  earlierText: "plain",
  links: "json",
  supersededBy: "plain",
  replaces: "plain",
  addedBy: "plain",
  addedAt: "plain",
});

export const evidence = table<Evidence>("evidence", ["ticket", "id"], {
  id: "plain",
  kind: "plain",
  basis: "plain",
  state: "plain",
  summary: "plain",
  origin: "json",
  environment: "plain",
  artifact: "plain",
  worker: "plain",
  withdrawal: "json",
  actor: "plain",
  time: "plain",
});

export const verifications = table<Verification>("verifications", ["ticket", "id"], {
  id: "plain",
  outcome: "plain",
  cause: "plain",
  before: "plain",
  after: "plain",
  attempts: "json",
  untested: "json",
  explanation: "plain",
  remedy: "plain",
  forReview: "boolean",
  continues: "plain",
  voided: "json",
  release: "json",
  clientWord: "plain",
  actor: "plain",
  time: "plain",
});

export const reviews = table<Review>("reviews", ["ticket", "id"], {
  id: "plain",
  subject: "plain",
  accepted: "boolean",
  note: "plain",
  actor: "plain",
  time: "plain",
});

export const worktrees = table<Worktree>("worktrees", ["ticket", "repo"], {
  worker: "plain",
  repo: "plain",
  path: "plain",
  branch: "plain",
  trunk: "plain",
  base: "plain",
  baseTree: "plain",
  tree: "plain",
  setUp: "boolean",
  written: "json",
  packed: "json",
  changed: "json",
});

export const drafts = table<Draft>("drafts", ["ticket", "id"], {
  id: "plain",
  kind: "plain",
  language: "plain",
  state: "plain",
  needsCorrection: "boolean",
  sentAfter: "plain",
  revisions: "json",
});

export const sends = table<Send>("sends", ["ticket", "id"], {
  id: "plain",
  state: "plain",
  draft: "plain",
  revision: "plain",
  actor: "plain",
  channel: "plain",
  threadTs: "plain",
  threadVersion: "plain",
  warnings: "json",
  expiresAt: "plain",
  postedTs: "plain",
  sequel: "json",
  reason: "plain",
});

export const submissions = table<Submission>("submissions", ["ticket", "id"], {
  id: "plain",
  state: "plain",
  actor: "plain",
  expiresAt: "plain",
  reason: "plain",
  kind: "plain",
  target: "plain",
  isPublic: "boolean",
  title: "plain",
  body: "plain",
  push: "json",
  addsTo: "json",
  commit: "plain",
  opened: "json",
  progress: "json",
  note: "plain",
});

export const shifts = table<Shift>("shifts", ["ticket", "id"], {
  id: "plain",
  role: "plain",
  command: "plain",
  isolated: "boolean",
  worker: "plain",
  began: "json",
  ended: "json",
});

export const workers = table<Worker>("workers", ["name"], {
  name: "plain",
  tokenHash: "plain",
  addedAt: "plain",
  revokedAt: "plain",
  seenAt: "plain",
  onlineUntil: "plain",
  atOnce: "plain",
  repositories: "json",
});

export const leases = table<Lease>("leases", ["ticket"], { ticket: "plain", worker: "plain", attempt: "plain" });
