import { latestRevision } from "../ticket/drafts.ts";
import { messagePermalink } from "../ticket/identity.ts";
import { attempts } from "../ticket/sends.ts";
import type { Claim, Draft, Ticket } from "../ticket/ticket.ts";

// Scripts depend on these fields, so each is named here and none is passed through from the model.

const claimJson = (claim: Claim): object => ({
  id: claim.id,
  kind: claim.kind,
  hedged: claim.hedged,
  state: claim.state,
  text: claim.text,
  source: claim.source,
  source_changed: claim.sourceChanged,
  evidence: [],
  added_by: claim.addedBy,
  added_at: claim.addedAt,
});

export function draftJson(draft: Draft): object {
  const { id, kind, state, language, revisions } = draft;
  const { text, backing } = latestRevision(draft);
  return { id, kind, state, language, text, backing, revision: revisions.length };
}

export const ticketJson = (ticket: Ticket): object => ({
  id: ticket.id,
  key: ticket.key,
  title: ticket.title,
  status: ticket.status,
  language: ticket.language,
  permalink: ticket.permalink,
  live: ticket.live,
  complete: ticket.complete,
  created_at: ticket.createdAt,
  updated_at: ticket.updatedAt,
  messages: ticket.messages.map((message) => ({
    ts: message.ts,
    author: message.author,
    author_id: message.authorId,
    text: message.text,
    permalink: messagePermalink(ticket, message.ts),
    earlier: message.earlier,
    deleted: message.deleted,
    cut: message.cut,
    files: message.files,
    skipped: message.skipped,
  })),
  claims: ticket.claims.map(claimJson),
  evidence: [],
  drafts: ticket.drafts.map(draftJson),
  sends: attempts(ticket).map(({ state, draft, revision, actor, postedTs, reason }) => ({
    state,
    draft,
    revision,
    actor,
    posted_ts: postedTs,
    reason,
  })),
});
