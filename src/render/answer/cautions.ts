import { isPerson } from "../../ticket/access/permissions.ts";
import { saidOn } from "../../ticket/answer/answer.ts";
import { unbackedIn } from "../../ticket/answer/specifics.ts";
import { standingSources } from "../../ticket/answer/standing-answer.ts";
import { clientAlreadyHas, versionsWithFix } from "../../ticket/answer/versions.ts";
import { isInOtherLanguage } from "../../ticket/language.ts";
import { currentVerification } from "../../ticket/proof/current-verification.ts";
import { latestRevision } from "../../ticket/reply/drafts.ts";
import { oneLine, shorten } from "../../ticket/text.ts";
import type { Draft, Ticket } from "../../ticket/types/ticket.ts";
import type { Caution } from "../reply/cautions.ts";
import { listed } from "../words.ts";

/** What should give the operator pause about a reply that an agent wrote, or that was reused. */
export function answerCautions(ticket: Ticket, draft: Draft): Caution[] {
  const { text, origin, author, sourcing, reusedFrom, outdated } = latestRevision(draft);
  if (outdated) return [{ code: "outdated_answer", about: reusedFrom ?? "" }];
  if (sourcing === undefined) {
    const isAgents = origin === "written" && !isPerson(author) && reusedFrom === undefined;
    const { explanation, remedy, release } = currentVerification(ticket) ?? {};
    const unchecked = isAgents
      ? unbackedIn(text, listed([saidOn(ticket), explanation, remedy, release?.version], "\n"))
      : [];
    const words = unchecked.slice(0, 8).map(({ about }) => shorten(oneLine(about), 100));
    return words.length === 0 ? [] : [{ code: "unchecked", about: words.join(", ") }];
  }
  const versions = versionsWithFix(text, standingSources(ticket, sourcing));
  const theirs = new Set(versions.flatMap((version) => clientAlreadyHas(ticket, version) ?? []));
  return [
    ...sourcing.changed.map((about) => ({ code: "source_changed", about }) as const),
    ...[...theirs].map((about) => ({ code: "has_version", about }) as const),
    ...(isInOtherLanguage(text, draft.language) ? [{ code: "wrong_language", about: draft.id } as const] : []),
  ];
}
