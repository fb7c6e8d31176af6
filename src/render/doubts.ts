import { support } from "../ticket/claims.ts";
import { isRetracted } from "../ticket/evidence.ts";
import { claimOf, evidenceOf } from "../ticket/lookup.ts";
import { failingBeside } from "../ticket/proof.ts";
import { backingOf, standingVerification } from "../ticket/standing.ts";
import type { Ticket } from "../ticket/ticket.ts";

/** What should give a reader pause about a verification that still stands. */
export function doubtsAbout(ticket: Ticket): string[] {
  const verification = standingVerification(ticket);
  if (verification === undefined) return [];
  const { cause, after } = verification;
  const underCause = cause === null ? [] : support(ticket, claimOf(ticket, cause)).map(({ evidence }) => evidence);
  const cited = new Set([...backingOf(verification).filter((id) => id.startsWith("E")), ...underCause]);
  const failing = after === null ? [] : failingBeside(ticket, evidenceOf(ticket, after));
  return [
    ...failing.map(({ id }) => `${id}, another test, fails on the verified files.`),
    ...[...cited]
      .filter((id) => isRetracted(ticket, evidenceOf(ticket, id)))
      .map((id) => `${id} cites a message that has since been edited or deleted.`),
  ].slice(0, 4);
}
