import { answerAsOutcome, outcomeOf } from "../../ticket/answer/standing-answer.ts";
import { support } from "../../ticket/claims/claims.ts";
import { resultOf, wasIsolated } from "../../ticket/claims/evidence.ts";
import { submissions } from "../../ticket/github/submitting.ts";
import { briefOf } from "../../ticket/reading/brief.ts";
import { detailsAskedIn } from "../../ticket/reply/asks.ts";
import { latestRevision } from "../../ticket/reply/drafts.ts";
import { attempts } from "../../ticket/reply/sends.ts";
import { clientsWord, wroteSinceClose } from "../../ticket/reply/standing.ts";
import { messagePermalink } from "../../ticket/thread/identity.ts";
import { sidesOf } from "../../ticket/thread/sides.ts";
import type { Step } from "../../ticket/turn/step.ts";
import type { Shift } from "../../ticket/types/agent-work.ts";
import type { Evidence, Origin, Verification } from "../../ticket/types/ledger.ts";
import type { Source } from "../../ticket/types/sources.ts";
import type { Claim, Draft, Ticket } from "../../ticket/types/ticket.ts";
import { submissionJson } from "../github/status.ts";
import { policyLine } from "../ledger/wall.ts";
import { stepText } from "../step/hints.ts";
import { jobJson } from "./job.ts";
import type {
  BriefJson,
  ClaimJson,
  DraftJson,
  EvidenceJson,
  HoldJson,
  MessageJson,
  OriginJson,
  ShiftJson,
  SourceJson,
  TicketJson,
  VerificationJson,
} from "./json-shapes.ts";

export const claimJson = (ticket: Ticket, claim: Claim): ClaimJson => ({
  id: claim.id,
  kind: claim.kind,
  hedged: claim.hedged,
  state: claim.state,
  text: claim.text,
  source: claim.source,
  source_changed: claim.sourceChanged ?? (claim.earlierText === null ? null : "edited"),
  earlier_text: claim.earlierText,
  evidence: support(ticket, claim).map(({ evidence }) => evidence),
  links: claim.links,
  superseded_by: claim.supersededBy,
  may_replace: claim.replaces,
  added_by: claim.addedBy,
  added_at: claim.addedAt,
});

export function sourceJson(source: Source): SourceJson {
  const none = { repo: null, commit: null, path: null, lines: null, quote: source.quote, url: null };
  if (source.of === "reply") return { ...none, ticket: source.ticket };
  const { repo, commit } = source;
  return source.of === "commit"
    ? { ...none, repo, commit, tag: source.tag }
    : { ...none, repo, commit, path: source.path, lines: source.lines, url: source.url };
}

function originJson(origin: Origin): OriginJson {
  if (origin.type === "source") return sourceJson(origin);
  if (origin.type === "device") return { passed: origin.passed, device: origin.device, build: origin.build };
  if (origin.type === "message") return { ts: origin.ts };
  if (origin.type === "file") return { file: origin.name };
  if (origin.type === "commit") return { repo: origin.repo, commit: origin.sha };
  if (origin.type === "word") return {};
  const { argv, repo, folder, place, commit, ending, exitCode, durationMs, trees } = origin;
  const tree = `${trees[repo]?.code}:${trees[repo]?.tests}`;
  return {
    argv,
    repo,
    folder,
    place,
    commit,
    tree,
    ending,
    exit_code: exitCode,
    duration_ms: durationMs,
    result: resultOf(origin),
    isolation: origin.isolation ?? "none",
    blocked: origin.blocked && { ...origin.blocked, policy: policyLine(origin.blocked) },
    reverted: origin.control?.files,
  };
}

export function evidenceJson(evidence: Evidence): EvidenceJson {
  const { id, kind, basis, state, summary, environment, artifact, actor, time, withdrawal, origin } = evidence;
  return {
    id,
    kind,
    basis,
    state,
    summary,
    environment,
    artifact,
    actor,
    time,
    withdrawal,
    worker: evidence.worker,
    from: origin.type,
    isolated: origin.type === "run" && wasIsolated(origin),
    ...originJson(origin),
  };
}

export function verificationJson(verification: Verification): VerificationJson {
  const { id, outcome, cause, before, after, attempts, untested, explanation, remedy, release, actor, time, voided } =
    verification;
  return {
    id,
    outcome,
    state: voided === null ? "standing" : "void",
    void_reason: voided?.reason ?? null,
    cause,
    before,
    after,
    attempts,
    untested,
    explanation,
    remedy,
    release,
    for_review: verification.forReview,
    client_word: verification.clientWord,
    actor,
    time,
  };
}

/** Scripts find the outcome of a ticket at `draft_ready` in its last verification. So an answer is listed, under its draft's id. */
function answerJson(ticket: Ticket): VerificationJson[] {
  const draft = answerAsOutcome(ticket);
  if (draft === undefined) return [];
  const { author: actor, time } = latestRevision(draft);
  const unproven = {
    cause: null,
    before: null,
    after: null,
    attempts: [],
    untested: [],
    explanation: null,
    remedy: null,
  };
  const standing = {
    state: "standing",
    void_reason: null,
    release: null,
    for_review: false,
    client_word: null,
  } as const;
  return [{ id: draft.id, outcome: "answered", ...standing, ...unproven, actor, time }];
}

export function draftJson(draft: Draft): DraftJson {
  const { id, kind, state, language, revisions } = draft;
  const { text, origin, backing, reusedFrom = null, asks = detailsAskedIn(text) } = latestRevision(draft);
  return {
    id,
    kind,
    state,
    language,
    text,
    origin,
    asks,
    backing,
    revision: revisions.length,
    needs_correction: draft.needsCorrection,
    reused_from: reusedFrom,
  };
}

export function shiftJson({ id, role, command, isolated, worker, began, ended }: Shift): ShiftJson {
  const { stop = null, outside = [], early = [], lastWords = null, time = null, status = null } = ended ?? {};
  return {
    id,
    role,
    command,
    isolated,
    worker,
    started_at: began.time,
    stopped_at: time,
    from: began.status,
    to: status,
    stop,
    outside,
    early,
    last_words: lastWords,
    cost_usd: ended?.usage?.usd ?? null,
    input_tokens: ended?.usage?.inputTokens ?? null,
    output_tokens: ended?.usage?.outputTokens ?? null,
  };
}

function holdJson({ hold }: Ticket): HoldJson | null {
  return hold?.status === "blocked"
    ? { status: hold.status, from: hold.from, missing: hold.missing, waits_on: hold.waitsOn, until: hold.until }
    : hold;
}

function briefJson(ticket: Ticket, { turn, since }: Step): BriefJson {
  const word = clientsWord(ticket);
  const solved = word !== undefined || (ticket.closure?.as === "solved_in_thread" && !wroteSinceClose(ticket));
  return { turn, since, solved, solved_in: word?.ts ?? null, given: ticket.reading.given, ...briefOf(ticket) };
}

function messagesJson(ticket: Ticket): MessageJson[] {
  const { sideOf } = sidesOf(ticket);
  return ticket.messages.map((message) => ({
    ts: message.ts,
    author: message.author,
    author_id: message.authorId,
    side: sideOf(message),
    text: message.text,
    permalink: messagePermalink(ticket, message.ts),
    pasted_time: message.pastedTime,
    earlier: message.earlier,
    deleted: message.deleted,
    cut: message.cut,
    files: message.files,
    skipped: message.skipped,
  }));
}

export const ticketJson = (ticket: Ticket, step: Step, slash: string): TicketJson => ({
  id: ticket.id,
  key: ticket.key,
  title: ticket.title,
  status: ticket.status,
  outcome: outcomeOf(ticket) ?? null,
  next: stepText(ticket, step, slash),
  brief: briefJson(ticket, step),
  next_check: ticket.nextStep,
  diagnosis: ticket.diagnosis,
  hold: holdJson(ticket),
  closure: ticket.closure,
  priority: ticket.priority,
  promised: ticket.promised,
  waiting_on: ticket.waitingOn,
  trackers: ticket.trackers,
  related: ticket.related,
  language: ticket.language,
  permalink: ticket.permalink,
  live: ticket.live,
  extractor: ticket.extractor,
  erased: ticket.erased,
  complete: ticket.complete,
  created_at: ticket.createdAt,
  updated_at: ticket.updatedAt,
  messages: messagesJson(ticket),
  claims: ticket.claims.map((claim) => claimJson(ticket, claim)),
  evidence: ticket.evidence.map(evidenceJson),
  verifications: [...ticket.verifications.map(verificationJson), ...answerJson(ticket)],
  reviews: ticket.reviews,
  worktrees: ticket.worktrees.map(({ repo, path, branch, base, worker }) => ({ repo, path, branch, base, worker })),
  shifts: ticket.shifts.map(shiftJson),
  job: ticket.job && jobJson(ticket.job),
  drafts: ticket.drafts.map(draftJson),
  submissions: submissions.attempts(ticket).map(submissionJson),
  sends: attempts(ticket).map(({ state, draft, revision, actor, postedTs, reason }) => ({
    state,
    draft,
    revision,
    actor,
    posted_ts: postedTs,
    reason,
  })),
});
