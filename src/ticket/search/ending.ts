import { outcomeOf, sentAnswer } from "../answer/standing-answer.ts";
import { claimOf } from "../lookup.ts";
import { awaitsReview, currentVerification, isProven } from "../proof/current-verification.ts";
import { latestRevision } from "../reply/drafts.ts";
import { oneLine, shorten } from "../text.ts";
import { isActive } from "../thread/messages.ts";
import { sidesOf } from "../thread/sides.ts";
import type { Side } from "../types/thread.ts";
import type { Claim, Closure, Ticket } from "../types/ticket.ts";
import { withoutGreeting } from "./names.ts";

/** A cause or a remedy. It is `recorded` in the ledger, or else quoted from what one side wrote in the thread. */
export type Statement = Readonly<{ text: string; proven: boolean; source: "recorded" | Side }>;

/** How a ticket ended, or how far it has come. */
export type Ending = Readonly<{
  /** Its closure, else its outcome. Null while nothing has ended it. */
  as: Closure["as"] | null;
  /** The ledger shows that the problem is gone. */
  proven: boolean;
  /** The version that holds the fix. */
  version: string | null;
  cause: Statement | null;
  remedy: Statement | null;
  /** The answer that was sent with sources. It proves neither a cause nor a remedy. */
  answer?: string | undefined;
  /** The reason given on closing. */
  note: string | null;
}>;

const longest = 400;
const fitted = (text: string): string => shorten(oneLine(text), longest);

const statement = (text: string, source: Statement["source"], proven = false): Statement => ({
  text: fitted(text),
  proven,
  source,
});

const recorded = (text: string | null | undefined, proven: boolean): Statement | undefined =>
  text ? statement(text, "recorded", proven) : undefined;

/** A confirmed claim keeps the words of whoever made it, in the thread or in a call. */
function factOf(ticket: Ticket, { text, source }: Claim): Statement {
  if (source.via === "work") return statement(text, "recorded", true);
  const message = ticket.messages.find(({ ts }) => ts === source.ts);
  return statement(text, message === undefined ? "us" : (sidesOf(ticket).sideOf(message) ?? "client"), true);
}

/** The last thing that one of us proposed in the thread. Nothing says that it helped. */
function lastProposal(ticket: Ticket): Statement | undefined {
  const { sideOf } = sidesOf(ticket);
  const ours = new Set(ticket.messages.filter((message) => sideOf(message) === "us").map(({ ts }) => ts));
  const proposals = ticket.claims.filter(
    (claim) => claim.kind === "proposal" && isActive(claim) && !claim.sourceChanged && ours.has(claim.source.ts ?? ""),
  );
  const last = proposals.filter(({ source }) => source.ts === proposals.at(-1)?.source.ts);
  return last.length === 0 ? undefined : statement(last.map(({ text }) => text).join(" "), "us");
}

/** The ledger speaks first. Once it holds a verification, what the thread advised no longer counts. */
export function endingOf(ticket: Ticket): Ending {
  const { closure, claims } = ticket;
  const verification = currentVerification(ticket);
  const answer = sentAnswer(ticket);
  const claim = verification?.cause
    ? claimOf(ticket, verification.cause)
    : claims.findLast(({ kind, state }) => kind === "hypothesis" && state === "confirmed");
  const fact =
    claim?.state === "confirmed" ? (recorded(verification?.explanation, true) ?? factOf(ticket, claim)) : undefined;
  // A fix is proven by its tests. The remedy beside it is what to do meanwhile, which they did not try.
  const remedyWorks =
    verification !== undefined &&
    verification.outcome !== "fixed" &&
    !awaitsReview(ticket, verification) &&
    (verification.after !== null || verification.clientWord !== null);
  return {
    as: closure?.as ?? outcomeOf(ticket) ?? null,
    proven: isProven(ticket),
    version: verification?.release?.version ?? closure?.version ?? null,
    cause: fact ?? recorded(closure?.cause, false) ?? null,
    remedy:
      (verification === undefined && answer === undefined
        ? lastProposal(ticket)
        : recorded(verification?.remedy, remedyWorks)) ?? null,
    answer: answer && fitted(withoutGreeting(latestRevision(answer).text)),
    note: closure?.reason ? fitted(closure.reason) : null,
  };
}
