import type { TimeZone } from "../../ticket/clock.ts";
import { briefOf } from "../../ticket/reading/brief.ts";
import type { Claim, Ticket } from "../../ticket/types/ticket.ts";
import { briefLines } from "../case/brief.ts";
import { inert, item, section } from "../markdown.ts";
import { claimLine } from "./claims.ts";
import { evidenceLine } from "./evidence.ts";
import { proofLines, statusLine } from "./proof.ts";
import { sourcesOf } from "./sources.ts";

export function claimItems(ticket: Ticket, claims: readonly Claim[], zone: TimeZone): string[] {
  const sources = sourcesOf(ticket);
  return claims.flatMap((claim) => item(claimLine(ticket, claim, sources, zone), claim.text, 2000));
}

/**
 * A report for colleagues: every command, its result, and what was not tested. It is not a draft and cannot be sent.
 */
export function internalReport(ticket: Ticket, zone: TimeZone): string {
  const { diagnosis, claims } = ticket;
  const unsettled = ({ id, state, source }: Claim): boolean =>
    state === "open" &&
    (source.via !== "thread" || diagnosis?.leading === id || diagnosis?.rivals.includes(id) === true);
  const evidence = ticket.evidence.flatMap((each) => {
    const took = each.origin.type === "run" ? `, in ${(each.origin.durationMs / 1000).toFixed(1)} s` : "";
    return item(`${evidenceLine(ticket, each, zone)}${took}`, each.summary);
  });
  return [
    `# Internal report: ${ticket.id} "${inert(ticket.title, 120)}"`,
    statusLine(ticket),
    ...section("Reported, not checked", briefLines(ticket, briefOf(ticket), ["problem", "errors"])),
    ...section(
      "Change and proof",
      ticket.verifications.length === 0
        ? [...proofLines(ticket, zone), "Nothing is verified yet."]
        : proofLines(ticket, zone),
    ),
    ...section(
      "Confirmed",
      claimItems(
        ticket,
        claims.filter(({ state }) => state === "confirmed"),
        zone,
      ),
    ),
    ...section(
      "Ruled out",
      claimItems(
        ticket,
        claims.filter(({ state }) => state === "refuted"),
        zone,
      ),
    ),
    ...section("Still only claimed", claimItems(ticket, claims.filter(unsettled), zone)),
    ...section("Commands and other evidence", evidence),
  ].join("\n");
}
