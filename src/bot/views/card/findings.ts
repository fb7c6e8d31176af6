// What is confirmed, guessed and ruled out, a line each.

import { groupClaims } from "../../../render/ledger/claim-groups.ts";
import type { Ui } from "../../../render/slack/en.ts";
import { listed } from "../../../render/words.ts";
import { toConfirmAgain } from "../../../ticket/claims/extraction.ts";
import { currentVerification } from "../../../ticket/proof/current-verification.ts";
import type { Message } from "../../../ticket/types/thread.ts";
import type { Claim, Ticket } from "../../../ticket/types/ticket.ts";
import { claimWords } from "../quotes.ts";

const perLine = 2;
const claimLength = 110;

/** Left out are a guess whose message is `shown`, the owner's `answer` and the cause, which stand elsewhere on the card. */
export function findingLines(ui: Ui, ticket: Ticket, shown: readonly Message[], answer: Claim | undefined): string[] {
  const { confirmed, unconfirmed, ruledOut, decisions } = groupClaims(ticket);
  const cause = currentVerification(ticket)?.cause;
  const again = toConfirmAgain(ticket);
  const facts = [...confirmed, ...decisions].filter(
    (claim) => claim.state === "confirmed" && claim !== answer && claim.id !== cause,
  );
  const guesses = unconfirmed.filter(
    (claim) =>
      claim.kind === "hypothesis" &&
      claim.sourceChanged === null &&
      !again.includes(claim) &&
      !shown.some(({ ts }) => ts === claim.source.ts),
  );
  const isDoubted = ({ id, state }: Claim): boolean =>
    state === "open" && ticket.claims.some(({ replaces }) => replaces === id);

  function line(label: string, claims: readonly Claim[]): string {
    const said = claims
      .slice(0, perLine)
      .map((claim) => listed([claimWords(ui, claim, claimLength), isDoubted(claim) && `_(${ui.card.doubted})_`], " "));
    const more = claims.length > perLine && ui.card.andMore(claims.length - perLine);
    return claims.length === 0 ? "" : `${label}: ${listed([...said, more], " · ")}`;
  }
  return [
    line(ui.card.confirmed, facts),
    line(ui.card.confirmAgain, again),
    // Once there is a proven outcome, the guesses are history.
    line(ui.card.guesses, currentVerification(ticket) === undefined ? guesses : []),
    line(
      ui.card.ruledOut,
      ruledOut.filter(({ state }) => state === "refuted"),
    ),
  ];
}
