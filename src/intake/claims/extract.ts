import type { Statement } from "../ticket/merge-messages.ts";
import type { ClaimKind } from "../ticket/ticket.ts";

const smallTalk =
  /^(?:(?:hi|hello|halo|pagi|thanks?|you|makasih|terima kasih|ok|oke|siap|sip|team|tim|kak|ya|\+1)\W*)+$/i;
const hedge = /\b(?:i think|maybe|probably|might|seems?|kayaknya|mungkin|sepertinya)\b/i;

/** The first cue that matches decides. */
const cues: readonly (readonly [ClaimKind, RegExp])[] = [
  ["question", /\?$/],
  ["correction", /^(?:correction|actually|sorry|ralat|koreksi|maaf)\b/i],
  ["decision", /\b(?:decided|decision|diputuskan|keputusan)/i],
  ["hypothesis", /\b(?:because|caused|the cause|i think|probably|karena|gara-gara|kayaknya|mungkin)\b/i],
  ["proposal", /\b(?:we could|we should|let's|suggest|sebaiknya|usul|gimana kalau)\b/i],
  ["repro", /^(?:steps|to reproduce|langkah)/i],
  ["expected", /\b(?:expected|should be|seharusnya|harusnya)\b/i],
  [
    "symptom",
    /\b(?:error|fail\w*|crash\w*|can't|cannot|doesn't|broken|twice|gagal|dua kali|(?:tidak|gak|nggak) bisa)\b/i,
  ],
  ["environment", /\b(?:version|versi|android|ios|chrome|production|staging)\b/i],
];

export function statementsIn(text: string): Statement[] {
  return text
    .split(/(?<=[.!?])\s+|\n/)
    .map((sentence) => sentence.trim())
    .filter((sentence) => /\p{L}/u.test(sentence) && !(sentence.length < 40 && smallTalk.test(sentence)))
    .map((sentence) => ({
      kind: cues.find(([, cue]) => cue.test(sentence))?.[0] ?? "note",
      hedged: hedge.test(sentence),
      text: sentence,
    }));
}
