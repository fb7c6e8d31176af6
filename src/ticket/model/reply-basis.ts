import { currentVerification } from "../proof/current-verification.ts";
import { threadState } from "../thread/exchange.ts";
import type { Claim, Ticket } from "../types/ticket.ts";

/** The judged claims that a reply may draw on. What was said in a call or a DM is not for this thread. */
export const judgedClaims = ({ claims }: Ticket): Claim[] =>
  claims.filter(
    ({ state, source }) => (state === "confirmed" || state === "refuted") && ["thread", "work"].includes(source.via),
  );

/** Changes with anything that a model's reply was written from. */
export function replyBasis(ticket: Ticket): string {
  const { id, release } = currentVerification(ticket) ?? {};
  const judged = judgedClaims(ticket).map((claim) => `${claim.id}:${claim.state}`);
  return [threadState(ticket), ticket.status, ticket.language, ticket.promised, id, release?.time, ...judged].join(" ");
}
