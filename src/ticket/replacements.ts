import { stands } from "./thread.ts";
import type { Claim, ClaimKind, Ticket } from "./ticket.ts";

const replaceable: Partial<Record<ClaimKind, readonly ClaimKind[]>> = {
  correction: ["symptom", "expected", "repro", "environment", "hypothesis", "correction", "decision", "note"],
  decision: ["decision"],
};
const lookBack = 200;

const common = new Set(
  `the and not but that this was were for with have has are its you our they will only just from when what
  actually sorry correction meant decided decision
  yang dan bukan tapi ini itu untuk dengan sudah kami kita saya kak cuma hanya
  ralat maaf koreksi maksud tadi keputusan diputuskan pakai saja`.split(/\s+/),
);
const reversalWords = [
  String.raw`instead|after all|no longer|changed? of plans?|changed? (?:our|my) minds?|revers\w+|scrap|ganti`,
  String.raw`batal\w*|jadinya|ubah|revisi|(?:tidak|gak|ga|nggak) jadi`,
].join("|");
const reversal = new RegExp(String.raw`\b(?:${reversalWords})\b`, "i");

/** Numbers count as one topic, because a correction of one repeats none of its digits. */
const topics = (text: string): Set<string> =>
  new Set(
    (text.toLowerCase().match(/\p{L}{3,}|\d[\d.]*/gu) ?? [])
      .filter((word) => !common.has(word))
      .flatMap((word) => (/\d/.test(word) ? [word, "#"] : word.replace(/nya$/, "").slice(0, 6))),
  );

/** Suggests which earlier claim each new correction or decision replaces. It supersedes nothing. */
export function suggestReplacements(ticket: Ticket, added: readonly Claim[]): Claim[] {
  const authors = new Map(ticket.messages.map(({ ts, authorId }) => [ts, authorId]));
  const all = [...ticket.claims, ...added];
  return added.map((claim, at) => {
    const kinds = replaceable[claim.kind];
    if (kinds === undefined) return claim;
    const end = ticket.claims.length + at;
    const earlier = all
      .slice(Math.max(0, end - lookBack), end)
      .filter((each) => stands(each) && kinds.includes(each.kind) && each.source.ts !== claim.source.ts);
    const mine = topics(claim.text);
    const scored = earlier.map((each, place) => {
      const shared = [...topics(each.text)].filter((topic) => mine.has(topic)).length;
      // People mostly correct themselves, and what they said last.
      const own = authors.get(each.source.ts ?? "") === authors.get(claim.source.ts ?? "");
      const hint = claim.kind === "correction" ? Number(own) : Number(reversal.test(claim.text));
      return {
        id: each.id,
        score: shared * (claim.kind === "correction" && !own ? 0.45 : 1) + hint + place / (2 * lookBack),
      };
    });
    const best = scored.sort((a, b) => b.score - a.score)[0];
    return best !== undefined && best.score >= 1 ? { ...claim, replaces: best.id } : claim;
  });
}
