import { claimOf, evidenceOf } from "../../ticket/lookup.ts";
import type { Verification } from "../../ticket/types/ledger.ts";
import type { Language, Ticket } from "../../ticket/types/ticket.ts";
import { listed } from "../words.ts";
import { clause, fitsClient } from "./client-words.ts";
import type { Phrasebook } from "./phrasebook.ts";

type Report = Readonly<{
  ticket: Ticket;
  verification: Verification;
  language: Language;
  say: Phrasebook;
  questions: string;
  promise: string | undefined;
}>;

/** The paragraphs of a report. They say tested, released and confirmed only where the ledger does. */
export function reportParagraphs(report: Report): string[] {
  const { verification, say, promise } = report;
  const opening = listed([say.found[verification.outcome], reason(report)], " ");
  const thanks = verification.clientWord !== null && say.thanksForConfirming;
  const [body, closing] = (bodies[verification.outcome] ?? remedied)(report);
  return [opening, body, thanks || listed([closing, promise], " ")].filter(Boolean);
}

/** For a client who has had the report: only the release is news. */
export const releaseParagraphs = ({ verification: { release }, say }: Report): string[] => [
  say.nowReleased(release?.version ?? ""),
  say.pleaseTry,
];

/** The explanation that was written for the client, or else the fact itself where a client could read it. */
export function reason({
  ticket,
  verification: { outcome, explanation, cause },
  language,
  say,
}: Omit<Report, "questions" | "promise">): string | undefined {
  const claim = cause === null ? undefined : claimOf(ticket, cause);
  const decided = outcome === "owner_decision";
  // A guess keeps its wording after it is confirmed, and what was said in a call or a DM is not for this thread.
  const sayable =
    claim?.state === "confirmed" &&
    !claim.hedged &&
    claim.source.via === (decided ? "thread" : "work") &&
    fitsClient(claim.text, language);
  const words = claim?.state === "confirmed" ? (explanation ?? (sayable ? claim.text : undefined)) : undefined;
  return words === undefined ? undefined : (decided ? say.decided : say.because)(clause(words));
}

function untested({ verification, language, say }: Report): string | undefined {
  const scenarios = verification.untested.filter((each) => !/^(?:none|nothing|n\/a|tidak ada|-)\.?$/i.test(each));
  if (scenarios.length === 0) return undefined;
  const sayable = scenarios.length <= 5 && scenarios.every((each) => fitsClient(each, language));
  return sayable ? say.untested(scenarios.map(clause)) : say.untestedSome;
}

type Body = (report: Report) => readonly [body: string, closing: string];

const remedied: Body = (report) => {
  const { verification, say } = report;
  const { outcome, after, clientWord } = verification;
  const remedy = verification.remedy ?? (outcome === "already_fixed" ? say.useLatest : null);
  const assurance = after !== null ? remedy && say.remedyWorks : remedy && clientWord === null && say.remedyUnproven;
  return [
    listed([remedy && say.remedy(clause(remedy)), assurance, after && untested(report)], " "),
    remedy ? say.pleaseTry : say.anyQuestions,
  ];
};

const bodies: Partial<Record<Verification["outcome"], Body>> = {
  fixed(report) {
    const { ticket, verification, say } = report;
    const { after, release, remedy } = verification;
    const origin = after === null ? undefined : evidenceOf(ticket, after).origin;
    const tested =
      say.tested(origin?.type === "device" ? origin.device : undefined) +
      (release ? say.released(release.version) : say.notReleased);
    const advice = remedy && (release ? say.remedy : say.meanwhile)(clause(remedy));
    return [listed([tested, untested(report), advice], " "), release ? say.pleaseTry : say.willTellOfRelease];
  },
  not_reproduced({ ticket, verification, language, say, questions }) {
    const { remedy } = verification;
    const attempts = verification.attempts
      .map((id) => evidenceOf(ticket, id))
      .filter(({ basis, state }) => basis === "attested" && state === "valid");
    const places = [...new Set(attempts.flatMap(({ environment }) => environment ?? []))].filter(
      (each) => fitsClient(each, "en") || fitsClient(each, language),
    );
    return [
      listed(
        [
          places.length > 0 && say.triedOn(places.slice(-3).map(clause)),
          say.stillBelieved,
          remedy && say.meanwhile(clause(remedy)),
        ],
        " ",
      ),
      questions,
    ];
  },
  owner_decision: ({ verification: { remedy }, say }) => [remedy ? say.remedy(clause(remedy)) : "", say.anyQuestions],
};
