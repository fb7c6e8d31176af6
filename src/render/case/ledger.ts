import { sourcingOf } from "../../ticket/answer/standing-answer.ts";
import { answersFromOwners } from "../../ticket/claims/owner-decisions.ts";
import { ordinal } from "../../ticket/lookup.ts";
import { currentVerification } from "../../ticket/proof/current-verification.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { answerView, sourceLines } from "../answer/view.ts";
import { groupClaims } from "../ledger/claim-groups.ts";
import { claimLine } from "../ledger/claims.ts";
import { evidenceLine } from "../ledger/evidence.ts";
import { exhibits, proofLines } from "../ledger/proof.ts";
import { earlierWork } from "../ledger/shifts.ts";
import { sourcesOf } from "../ledger/sources.ts";
import { item, section } from "../markdown.ts";
import { listed } from "../words.ts";
import type { Surroundings } from "./surroundings.ts";

/** How many items each section shows. What somebody judged gets more room than what was merely said. */
const room = { confirmed: 15, worked: 8, guesses: 3, ruledOut: 10, decisions: 4, tried: 8 };

/**
 * What was judged, guessed, decided or added by work. Every other claim stands in the conversation.
 * `share` shrinks each section, for a ticket that holds too much.
 */
export function ledgerLines(ticket: Ticket, { clock: { zone }, gone }: Surroundings, share: number): string[] {
  const sources = sourcesOf(ticket);
  /** The most telling items, in the order in which they happened, and how to get the rest. */
  const some = <Item extends { id: string }>(
    items: readonly Item[],
    most: number,
    lines: (each: Item) => string[],
    rest: string,
  ): string[] => {
    const shown = items.slice(0, Math.ceil(most * share)).sort((a, b) => ordinal(a.id) - ordinal(b.id));
    return [
      ...shown.flatMap(lines),
      ...(items.length > shown.length ? [`- ${items.length - shown.length} more: \`threadcase ${rest}\``] : []),
    ];
  };
  const answers = answersFromOwners(ticket);
  /** An owner's answer is shown whole, with the question that it answers. */
  const claimLines = (claim: Claim): string[] => {
    const answer = answers.find((each) => each.claim === claim);
    return [
      ...item(claimLine(ticket, claim, sources, zone), claim.text, answer && 3000),
      ...(answer?.question ? item(`${claim.id} answers:`, answer.question, 600) : []),
    ];
  };
  const claims = (all: readonly Claim[], most: number): string[] =>
    some(all, most, claimLines, `claim list ${ticket.id}`);

  const { confirmed, ruledOut, decisions } = groupClaims(ticket);
  const { worked, guesses } = openClaims(ticket);
  const verification = currentVerification(ticket);
  const exhibited = verification === undefined ? [] : exhibits(ticket, verification).map(([, id]) => id);
  const tried = ticket.evidence
    .filter(({ id, origin }) => !exhibited.includes(id) && origin.type !== "source")
    .reverse();
  return [
    ...section("Confirmed", confirmed.length > 0 ? claims(confirmed, room.confirmed) : ["Nothing yet."]),
    ...section("Not confirmed", claims([...worked, ...guesses], Math.min(room.worked, worked.length) + room.guesses)),
    ...section("Ruled out or replaced: do not redo", claims(ruledOut, room.ruledOut)),
    ...section("Decisions", claims(decisions, room.decisions)),
    ...section("Reply from sources, which prove no cause and no fix", answerLines(ticket, share)),
    ...section("Change and proof", proofLines(ticket, zone, gone)),
    ...section(
      "Already tried or collected",
      some(tried, room.tried, (each) => item(evidenceLine(ticket, each, zone), each.summary), `report ${ticket.id}`),
    ),
    ...section("Agents that worked on it", earlierWork(ticket, zone)),
  ];
}

/** The last reply that `answer` checked, unless it was dropped. */
function answerLines(ticket: Ticket, share: number): string[] {
  const draft = ticket.drafts.findLast((each) => ["open", "stale", "sent"].includes(each.state) && sourcingOf(each));
  const view = draft && answerView(ticket, draft);
  if (draft === undefined || view === undefined) return [];
  const label = `${draft.id}, ${draft.state === "sent" ? "sent" : "not sent"}`;
  const cites = sourcingOf(draft)?.sources.join(", ");
  return [
    ...item(`${listed([label, cites && `citing ${cites}`])}:`, view.marked, Math.ceil(1500 * share)),
    ...sourceLines({ ...view, open: [] }, Math.ceil(240 * share)),
  ];
}

/** The extractor also takes a "maybe" or a line of code for a guess. Those stay in the conversation. */
const isGuess = ({ kind, sourceChanged, text }: Claim): boolean =>
  kind === "hypothesis" && sourceChanged === null && (text.match(/(?:^| )\p{L}{2,}(?=[ ,.?!]|$)/gu)?.length ?? 0) >= 3;

/** The open claims that work has touched, the diagnosis first, and the thread's other guesses. Both are latest first. */
function openClaims({ claims, diagnosis }: Ticket): Record<"worked" | "guesses", Claim[]> {
  const open = claims.filter(({ state, kind }) => state === "open" && kind !== "decision").reverse();
  const diagnosed = diagnosis === null ? [] : [diagnosis.leading, ...diagnosis.rivals];
  const worked = new Set([
    ...diagnosed.flatMap((id) => open.filter((claim) => claim.id === id)),
    ...open.filter(({ source, links }) => source.via !== "thread" || links.length > 0),
  ]);
  return {
    worked: [...worked],
    guesses: open.filter((claim) => isGuess(claim) && !worked.has(claim)),
  };
}
